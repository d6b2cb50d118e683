package org.kithdb.internal.bench.reads;

import java.util.List;
import org.kithdb.Database;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;

/** A prepared procedure with its parameters, so that a timed call parses and looks up nothing. */
public final class Call<P extends Record> {
  private final PreparedProcedure<P, ?> procedure;
  private final P parameters;

  private Call(PreparedProcedure<P, ?> procedure, P parameters) {
    this.procedure = procedure;
    this.parameters = parameters;
  }

  /** Prepares {@code procedure} once, for a call with each of {@code rows}. */
  public static <P extends Record> List<Call<?>> bind(
      Database database, Procedure<P, ?> procedure, List<Record> rows) {
    PreparedProcedure<P, ?> prepared = database.prepare(procedure);
    return rows.stream()
        .<Call<?>>map(row -> new Call<>(prepared, procedure.parameters().cast(row)))
        .toList();
  }

  /** Runs it as one transaction. */
  public List<? extends Record> run() {
    return procedure.call(parameters);
  }

  P parameters() {
    return parameters;
  }
}
