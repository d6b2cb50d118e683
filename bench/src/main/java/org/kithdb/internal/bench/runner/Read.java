package org.kithdb.internal.bench.runner;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.interactive.Operation;

/** One call of a read. */
record Read(Operation operation, Record parameters) {
  /** Their ids come from earlier results, so finding nothing is a fault. */
  private static final Set<Operation> MUST_FIND =
      EnumSet.of(Operation.IS1, Operation.IS4, Operation.IS5, Operation.IS6);

  void check(List<? extends Record> rows) {
    if (rows.isEmpty() && MUST_FIND.contains(operation)) {
      throw new KithException("it found nothing for an id that an earlier read returned.");
    }
  }

  FailedOperationException failed(Throwable cause) {
    return new FailedOperationException(operation, parameters, cause);
  }
}
