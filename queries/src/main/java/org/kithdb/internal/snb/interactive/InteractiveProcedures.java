package org.kithdb.internal.snb.interactive;

import java.util.Arrays;
import java.util.List;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.ProcedureProvider;

/** Offers every {@link Operation} to {@link java.util.ServiceLoader}. */
public final class InteractiveProcedures implements ProcedureProvider {
  @Override
  public List<Procedure<?, ?>> procedures() {
    return Arrays.stream(Operation.values()).<Procedure<?, ?>>map(Operation::procedure).toList();
  }
}
