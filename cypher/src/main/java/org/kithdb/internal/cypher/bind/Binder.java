package org.kithdb.internal.cypher.bind;

import java.util.Map;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.query.QueryException;

/** Resolves a query's names, checks its meaning and turns its clauses into steps. */
public final class Binder {
  private Binder() {}

  /**
   * Binds a query that may call some procedures, given by name.
   *
   * @throws QueryException for a mistake that shows without any data
   */
  public static Bound bind(Clause.Query query, Source source, Map<String, Callable> procedures) {
    var context = new Context(source, procedures);
    Table table =
        query.branches().size() == 1
                && query.branches().getFirst().size() == 1
                && query.branches().getFirst().getFirst() instanceof Clause.Call call
            ? ProcedureCalls.standalone(call, new Scope(context))
            : Queries.complete(query, _ -> new Scope(context));
    return new Bound(
        table.steps(),
        table.columns(),
        table.outputs(),
        context.parameters(),
        Set.copyOf(context.omissible),
        context.slots(),
        context.hasEdges,
        source);
  }
}
