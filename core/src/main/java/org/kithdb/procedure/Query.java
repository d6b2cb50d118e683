package org.kithdb.procedure;

import java.util.List;
import org.kithdb.ReadTx;

/**
 * The body of a procedure that only reads. One instance serves all threads.
 *
 * @param <P> the parameters
 * @param <R> a result row
 */
@FunctionalInterface
public interface Query<P extends Record, R extends Record> {
  /** Computes every result row. */
  List<R> run(ReadTx tx, P parameters);
}
