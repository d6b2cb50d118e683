package org.kithdb.internal.snb.bi;

import java.util.List;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.ProcedureProvider;

/** Offers the twenty reads to {@link java.util.ServiceLoader}. */
public final class BiProcedures implements ProcedureProvider {
  @Override
  public List<Procedure<?, ?>> procedures() {
    return List.of(
        Bi1.PROCEDURE,
        Bi2.PROCEDURE,
        Bi3.PROCEDURE,
        Bi4.PROCEDURE,
        Bi5.PROCEDURE,
        Bi6.PROCEDURE,
        Bi7.PROCEDURE,
        Bi8.PROCEDURE,
        Bi9.PROCEDURE,
        Bi10.PROCEDURE,
        Bi11.PROCEDURE,
        Bi12.PROCEDURE,
        Bi13.PROCEDURE,
        Bi14.PROCEDURE,
        Bi15.PROCEDURE,
        Bi16.PROCEDURE,
        Bi17.PROCEDURE,
        Bi18.PROCEDURE,
        Bi19.PROCEDURE,
        Bi20.PROCEDURE);
  }
}
