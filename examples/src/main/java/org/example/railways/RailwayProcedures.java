package org.example.railways;

import java.util.List;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.ProcedureProvider;

/** What this jar offers as a plugin. A file in {@code META-INF/services} names this class. */
public final class RailwayProcedures implements ProcedureProvider {
  @Override
  public List<Procedure<?, ?>> procedures() {
    return List.of(
        new Procedure.Read<>(
            "nearby",
            "The cities one line away, within a distance.",
            Nearby.Parameters.class,
            Nearby.Row.class,
            Nearby::new));
  }
}
