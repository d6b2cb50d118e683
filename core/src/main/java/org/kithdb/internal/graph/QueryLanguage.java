package org.kithdb.internal.graph;

import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.query.QueryResult;

/** How {@link ReadTx#query} finds the Cypher module, through {@link ServiceLoader}. */
public interface QueryLanguage {
  /** Runs one statement. */
  QueryResult run(ReadTx tx, String text, Map<String, ? extends @Nullable Object> parameters);
}
