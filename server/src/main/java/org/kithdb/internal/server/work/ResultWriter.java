package org.kithdb.internal.server.work;

import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/**
 * Encodes what one run of a statement gives, inside its transaction, so that a result that cannot
 * be sent undoes a write.
 *
 * @param <T> what is left to send once the transaction has ended
 */
public interface ResultWriter<T> {
  /** Takes a row, and returns whether it wants more. */
  boolean row(Row row);

  /** Follows the last row. */
  T finish(QuerySummary summary);

  /** Follows a failure, after which the statement may start again with another writer. */
  default void abort() {}
}
