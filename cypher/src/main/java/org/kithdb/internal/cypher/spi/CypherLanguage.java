package org.kithdb.internal.cypher.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.internal.graph.QueryLanguage;
import org.kithdb.query.QueryResult;

/** Answers {@link ReadTx#query}. */
public final class CypherLanguage implements QueryLanguage {
  @Override
  public QueryResult run(
      ReadTx tx, String text, Map<String, ? extends @Nullable Object> parameters) {
    return Cypher.standard().prepare(text).run(tx, parameters);
  }
}
