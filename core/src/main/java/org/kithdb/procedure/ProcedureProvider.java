package org.kithdb.procedure;

import java.util.List;

/** A jar's procedures, found by {@link java.util.ServiceLoader}. */
public interface ProcedureProvider {
  /** The procedures, in the order in which to list them. */
  List<Procedure<?, ?>> procedures();
}
