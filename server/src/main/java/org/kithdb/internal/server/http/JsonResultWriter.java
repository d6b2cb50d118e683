package org.kithdb.internal.server.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.query.Changes;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** Writes a statement's result as one JSON object. */
final class JsonResultWriter implements ResultWriter<ByteBuf> {
  private final JsonParts json;
  private final JsonGenerator out;
  private boolean started;

  JsonResultWriter(StatementRun run, Request request) {
    json = new JsonParts(run, request, JsonWriter::generator);
    out = json.out;
  }

  @Override
  public boolean row(Row row) {
    json.row(
        () -> {
          start(row.columns());
          JsonWriter.writeObject(out, row.columns(), row.values());
        });
    return true;
  }

  @Override
  public ByteBuf finish(QuerySummary summary) {
    return json.end(
        () -> {
          start(summary.columns());
          out.writeEndArray();
          json.member("changes", counts(summary.changes()));
          json.member("warnings", summary.warnings());
          if (!summary.plan().isEmpty()) {
            json.member("plan", summary.plan());
          }
          out.writeEndObject();
        });
  }

  private void start(List<String> columns) throws IOException {
    if (!started) {
      started = true;
      out.writeStartObject();
      json.member("columns", columns);
      out.writeArrayFieldStart("rows");
    }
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
