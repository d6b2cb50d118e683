package org.kithdb.internal.server.http;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.ServedStatement;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Work;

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
    Function<ServedStatement, Work<ByteBuf>> work =
        statement ->
            statement.work(parameters, service.limits(), run -> new JsonResultWriter(run, request));
    ServedCypher cypher = service.procedures().cypher();
    ServedStatement known = cypher.find(query);
    if (known != null) {
      request.submit(work.apply(known));
    } else {
      request.compile(ServedCypher.NAME, () -> work.apply(cypher.prepare(query)));
    }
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
}
