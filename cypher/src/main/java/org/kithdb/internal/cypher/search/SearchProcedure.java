package org.kithdb.internal.cypher.search;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.query.QueryException;

/** A procedure whose required arguments are not null, and whose refusals have Neo4j's status. */
record SearchProcedure(
    String name,
    List<Field> parameters,
    List<Field> columns,
    boolean writes,
    BiFunction<GraphReader, List<@Nullable Object>, List<List<@Nullable Object>>> body)
    implements Callable {
  @Override
  public List<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
    for (int i = 0; i < parameters.size(); i++) {
      if (arguments.get(i) == null && !parameters.get(i).optional()) {
        throw failure("The argument %s must not be null.".formatted(parameters.get(i).name()));
      }
    }
    try {
      return body.apply(GraphReader.of(tx), arguments);
    } catch (IllegalArgumentException | SchemaException refused) {
      // Clients know a bad search text by the name of Lucene's exception.
      Throwable cause = refused.getCause();
      throw failure(
          refused.getMessage() + (cause == null ? "" : " (" + cause.getClass().getName() + ")"));
    }
  }

  private QueryException failure(String reason) {
    return new QueryException(
        QueryException.Kind.ARGUMENT, "ProcedureCallFailed", name + ": " + reason);
  }
}
