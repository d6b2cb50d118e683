package org.kithdb.internal.server.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.work.StatementRun;

/**
 * The JSON of one run of a statement. A large result of a read is sent in parts, each of which ends
 * with a row. A write's result is held whole, since it must not leave before the commit.
 */
final class JsonParts {
  /** A result up to this size is sent whole, so that a late failure still has its status. */
  private static final int FIRST_PART_BYTES = 1 << 20;

  private static final int PART_BYTES = 64 << 10;

  final JsonGenerator out;

  private final StatementRun run;
  private final Request request;
  private final ByteBuf bytes;
  private int partBytes;
  private @Nullable CompletableFuture<?> room;

  JsonParts(StatementRun run, Request request, Function<ByteBuf, JsonGenerator> generators) {
    this.run = run;
    this.request = request;
    bytes = run.buffers().allocate();
    out = generators.apply(bytes);
    partBytes =
        run.statement().writes()
            ? Integer.MAX_VALUE
            : Math.min(FIRST_PART_BYTES, run.limits().resultBytes() / 2);
  }

  /** Writes a row, once the client has room for it. */
  void row(JsonWriter.Writing row) {
    JsonWriter.within(
        run.limits(),
        () -> {
          if (bytes.readableBytes() >= partBytes - out.getOutputBuffered()) {
            sendPart();
          }
          row.run();
        });
  }

  /** Writes what follows the rows, and returns all that has not been sent. */
  ByteBuf end(JsonWriter.Writing rest) {
    JsonWriter.within(
        run.limits(),
        () -> {
          rest.run();
          out.close();
        });
    return bytes;
  }

  void member(String name, Object value) throws IOException {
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
}
