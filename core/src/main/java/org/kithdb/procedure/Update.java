package org.kithdb.procedure;

import java.util.List;
import org.kithdb.WriteTx;

/**
 * The body of a procedure that writes. One instance serves all threads.
 *
 * @param <P> the parameters
 * @param <R> a result row
 */
@FunctionalInterface
public interface Update<P extends Record, R extends Record> {
  /** Makes the changes and computes every result row. */
  List<R> run(WriteTx tx, P parameters);
}
