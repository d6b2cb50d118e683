package org.kithdb.internal.server.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.query.Changes;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/**
 * Writes a statement's result as one JSON object. A large result of a read is sent in parts, each
 * of which ends with a row. A write's result is held whole, since it must not leave before the
 * commit.
 */
final class JsonResultWriter implements ResultWriter<ByteBuf> {
  /** A result up to this size is sent whole, so that a late failure still has its status. */
  private static final int FIRST_PART_BYTES = 1 << 20;

  private static final int PART_BYTES = 64 << 10;

  private final StatementRun run;
  private final Request request;
  private final ByteBuf bytes;
  private final JsonGenerator out;
  private int partBytes;
  private boolean started;
  private @Nullable CompletableFuture<?> room;

  JsonResultWriter(StatementRun run, Request request) {
    this.run = run;
    this.request = request;
    bytes = run.buffers().allocate();
    out = JsonWriter.generator(bytes);
    partBytes =
        run.statement().writes()
            ? Integer.MAX_VALUE
            : Math.min(FIRST_PART_BYTES, run.limits().resultBytes() / 2);
  }

  @Override
  public boolean row(Row row) {
    JsonWriter.within(
        run.limits(),
        () -> {
          if (bytes.readableBytes() >= partBytes - out.getOutputBuffered()) {
            sendPart();
          }
          start(row.columns());
          JsonWriter.writeObject(out, row.columns(), row.values());
        });
    return true;
  }

  @Override
  public ByteBuf finish(QuerySummary summary) {
    JsonWriter.within(
        run.limits(),
        () -> {
          start(summary.columns());
          out.writeEndArray();
          member("changes", counts(summary.changes()));
          member("warnings", summary.warnings());
          if (!summary.plan().isEmpty()) {
            member("plan", summary.plan());
          }
          out.writeEndObject();
          out.close();
        });
    return bytes;
  }

  private void start(List<String> columns) throws IOException {
    if (!started) {
      started = true;
      out.writeStartObject();
      member("columns", columns);
      out.writeArrayFieldStart("rows");
    }
  }

  private void member(String name, Object value) throws IOException {
    out.writeFieldName(name);
    JsonWriter.write(out, value);
  }

  /** The next part is made while this one travels. */
  private void sendPart() throws IOException {
    run.execution().startStreaming();
    if (room != null) {
      run.execution().await(room);
    }
    out.flush();
    room = request.answerInPart(bytes);
    partBytes = Math.min(partBytes, PART_BYTES);
    bytes.clear().capacity(Math.min(bytes.capacity(), 2 * PART_BYTES));
  }

  private static Map<String, @Nullable Object> counts(Changes changes) {
    if (changes.equals(Changes.NONE)) {
      return Map.of();
    }
    Map<String, @Nullable Object> counts = RecordShape.asMap(changes);
    counts.values().removeIf(Long.valueOf(0)::equals);
    return counts;
  }
}
