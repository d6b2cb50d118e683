package org.kithdb.query;

import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/**
 * How {@link ReadTx#query} finds the Cypher module, through {@link ServiceLoader}.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface QueryLanguage {
  /** Runs one statement. */
  QueryResult run(ReadTx tx, String text, Map<String, ? extends @Nullable Object> parameters);
}
