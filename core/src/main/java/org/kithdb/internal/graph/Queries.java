package org.kithdb.internal.graph;

import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.query.QueryResult;

/** Hands {@link ReadTx#query} to the Cypher module, which depends on this one. */
final class Queries {
  private static final Optional<QueryLanguage> CYPHER =
      ServiceLoader.load(QueryLanguage.class, Queries.class.getClassLoader()).findFirst();

  private Queries() {}

  static QueryResult run(
      ReadTx tx, String text, Map<String, ? extends @Nullable Object> parameters) {
    return CYPHER
        .orElseThrow(
            () ->
                new KithException(
                    "Cypher is not on the class path. Add the dependency org.kithdb:kith-cypher."))
        .run(tx, text, parameters);
  }
}
