package org.kithdb.internal.snb.bi;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.ProcedureProvider;

/** Offers the twenty reads to {@link java.util.ServiceLoader}. */
public final class BiProcedures implements ProcedureProvider {
  @Override
  public List<Procedure<?, ?>> procedures() {
    return Stream.of(scans(), ofTags(), ofFriendships())
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(read -> Integer.parseInt(read.name().substring(2))))
        .toList();
  }

  private static List<Procedure<?, ?>> scans() {
    return List.of(
        Bi1.PROCEDURE,
        Bi2.PROCEDURE,
        Bi3.PROCEDURE,
        Bi4.PROCEDURE,
        Bi9.PROCEDURE,
        Bi12.PROCEDURE,
        Bi13.PROCEDURE);
  }

  private static List<Procedure<?, ?>> ofTags() {
    return List.of(
        Bi5.PROCEDURE,
        Bi6.PROCEDURE,
        Bi7.PROCEDURE,
        Bi8.PROCEDURE,
        Bi10.PROCEDURE,
        Bi16.PROCEDURE,
        Bi17.PROCEDURE);
  }

  private static List<Procedure<?, ?>> ofFriendships() {
    return List.of(
        Bi11.PROCEDURE,
        Bi14.PROCEDURE,
        Bi15.PROCEDURE,
        Bi18.PROCEDURE,
        Bi19.PROCEDURE,
        Bi20.PROCEDURE);
  }
}
