package org.kithdb.internal.server.http;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.Service;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryResult;

/** Runs the Cypher statement in a request's body, as one transaction. */
final class CypherRoute {
  static final String PATH = "/v1/cypher";

  private static final List<String> MEMBERS = List.of("query", "parameters");

  private CypherRoute() {}

  static void run(Request request, Service service) {
    Map<String, @Nullable Object> body = request.json();
    for (String name : body.keySet()) {
      if (!MEMBERS.contains(name)) {
        throw new BindingException(
            "The body takes only query and parameters, not \"%.200s\".%s"
                .formatted(name, Suggestion.of(name, MEMBERS)));
      }
    }
    if (!(body.get("query") instanceof String query)) {
      throw new BindingException("The body needs a statement, such as {\"query\": \"RETURN 1\"}.");
    }
    Map<String, @Nullable Object> parameters = parameters(body.get("parameters"));
    Limits limits = service.limits();
    request.compile(
        ServedCypher.NAME,
        () ->
            service
                .procedures()
                .cypher()
                .work(
                    query,
                    parameters,
                    limits,
                    (answer, buffers) ->
                        JsonWriter.result(describe(answer.result()), buffers.allocate(), limits)));
  }

  @SuppressWarnings("unchecked") // A JSON object's keys are strings.
  private static Map<String, @Nullable Object> parameters(@Nullable Object given) {
    return switch (given) {
      case null -> Map.of();
      case Map<?, ?> object -> (Map<String, @Nullable Object>) object;
      default ->
          throw new BindingException("The parameters must be an object, such as {\"id\": 7}.");
    };
  }

  private static Map<String, Object> describe(QueryResult result) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("columns", result.columns());
    json.put("rows", new Rows(result.columns(), result.rows()));
    json.put("changes", counts(result.changes()));
    json.put("warnings", result.warnings());
    if (!result.plan().isEmpty()) {
      json.put("plan", result.plan());
    }
    return json;
  }

  private static Map<String, @Nullable Object> counts(Changes changes) {
    Map<String, @Nullable Object> counts = RecordShape.asMap(changes);
    counts.values().removeIf(Long.valueOf(0)::equals);
    return counts;
  }
}
