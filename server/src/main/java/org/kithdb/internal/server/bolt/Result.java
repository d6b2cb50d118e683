package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.Answer;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.ResultBuffers;

/** A statement's records, encoded inside its transaction, and then taken a few at a time. */
final class Result {
  /** Any bookmark is met at once, so all can be the same. Drivers only pass them back. */
  static final String BOOKMARK = "kith";

  final List<String> columns;

  private final ByteBuf records;
  private final Response summary;

  /** {@code commits} is whether the statement is a transaction of its own. */
  Result(
      Answer answer,
      ResultBuffers buffers,
      TransactionConfig config,
      boolean commits,
      Limits limits) {
    columns = answer.result().columns();
    records = buffers.allocate();
    ByteBuf record = buffers.allocate();
    try {
      for (List<@Nullable Object> row : answer.result().rows()) {
        Chunks.write(
            records,
            PackWriter.write(record.clear(), Structure.of(Response.RECORD, row), answer.graph()));
      }
    } catch (IndexOutOfBoundsException _) {
      throw Failures.resultTooLarge(limits);
    }
    Map<String, Object> metadata = Summary.of(answer, config);
    if (commits) {
      metadata.put("bookmark", BOOKMARK);
    }
    summary = Response.success(metadata);
  }

  long bytes() {
    return (long) records.writerIndex() + summary.messages().readableBytes();
  }

  /** Equal for equal records. It must be asked for before any are taken. */
  String digest() {
    try {
      var digest = MessageDigest.getInstance("SHA-256");
      digest.update(records.nioBuffer());
      return ByteBufUtil.hexDump(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256.", e);
    }
  }

  boolean hasMore() {
    return records.isReadable();
  }

  /** Answers a PULL or a DISCARD. The last answer takes over {@code reservation}. */
  Response take(Request.Pull pull, MemoryReservation reservation) {
    int start = records.readerIndex();
    for (long taken = 0; taken < pull.count() && hasMore(); taken++) {
      Chunks.skip(records);
    }
    ByteBuf sent =
        pull.sends()
            ? records.retainedSlice(start, records.readerIndex() - start)
            : Unpooled.EMPTY_BUFFER;
    return hasMore()
        ? Response.success(Map.of("has_more", true)).after(sent, 0)
        : summary.after(sent, reservation.handOver());
  }
}
