package org.kithdb.internal.server.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.server.neo4j.Notification;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.query.Changes;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** Writes a statement's result as the Query API's JSON object. */
final class QueryResultWriter implements ResultWriter<ByteBuf> {
  private final JsonParts json;
  private final JsonGenerator out;
  private final QueryValueWriter values;
  private final boolean includeCounters;
  private final Map<String, ?> last;

  private boolean started;

  /** {@code last} has the members that tell of the transaction. */
  QueryResultWriter(StatementRun run, Request request, QueryBody query, Map<String, ?> last) {
    json = new JsonParts(run, request, JsonWriter::deepGenerator);
    out = json.out;
    boolean typed = QueryEnvelope.isTyped(QueryEnvelope.of(request.head()).mediaType());
    values = new QueryValueWriter(out, run.graph(), typed);
    includeCounters = query.includeCounters();
    this.last = last;
  }

  @Override
  public boolean row(Row row) {

    json.row(
        () -> {
          start(row.columns());
          values.array(row.values());
        });
    return true;
  }

  @Override
  public ByteBuf finish(QuerySummary summary) {
    return json.end(
        () -> {
          start(summary.columns());
          out.writeEndArray();
          out.writeEndObject();
          describe(summary);
          for (Map.Entry<String, ?> member : last.entrySet()) {
            json.member(member.getKey(), member.getValue());
          }
          out.writeEndObject();
        });
  }

  private void start(List<String> columns) throws IOException {
    if (!started) {
      started = true;
      out.writeStartObject();
      out.writeObjectFieldStart("data");
      json.member("fields", columns);
      out.writeArrayFieldStart("values");
    }
  }

  private void describe(QuerySummary summary) throws IOException {
    if (includeCounters) {
      counters(summary.changes());
    }
    if (!summary.warnings().isEmpty()) {
      json.member(
          "notifications",
          summary.warnings().stream().map(it -> Notification.of(it).fields()).toList());
    }
    if (!summary.plan().isEmpty()) {
      boolean ran = summary.plan().stream().anyMatch(step -> step.rows() != null);
      out.writeFieldName(ran ? "profiledQueryPlan" : "queryPlan");
      plan(summary.plan());
    }
  }

  private void counters(Changes changes) throws IOException {
    out.writeObjectFieldStart("counters");
    out.writeBooleanField("containsUpdates", !changes.equals(Changes.NONE));
    for (Map.Entry<String, @Nullable Object> count : RecordShape.asMap(changes).entrySet()) {
      json.member(
          count.getKey().replace("edges", "relationships"), requireNonNull(count.getValue()));
    }
    out.writeBooleanField("containsSystemUpdates", false);
    out.writeNumberField("systemUpdates", 0);
    out.writeEndObject();
  }

  /** The last step is the root. A step's children are the step before it, and its inner plan. */
  private void plan(List<PlanStep> steps) throws IOException {
    PlanStep step = steps.getLast();
    out.writeStartObject();
    out.writeStringField("operatorType", step.operator());
    json.member(
        "arguments", Map.of("Details", step.details(), "EstimatedRows", step.estimatedRows()));
    json.member("identifiers", List.of());
    if (step.rows() != null) {
      out.writeNumberField("records", step.rows());
    }
    if (step.time() != null) {
      out.writeNumberField("time", step.time().toNanos());
    }
    out.writeArrayFieldStart("children");
    for (List<PlanStep> child : List.of(steps.subList(0, steps.size() - 1), step.inner())) {
      if (!child.isEmpty()) {
        plan(child);
      }
    }
    out.writeEndArray();
    out.writeEndObject();
  }
}
