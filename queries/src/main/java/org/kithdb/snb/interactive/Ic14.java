package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Procedure;

/** IC14: every shortest path between two people, weighted by the replies along it. */
public final class Ic14 {
  /** The two ends. */
  public record Parameters(long person1Id, long person2Id) {}

  /** A path from the first person to the second. */
  public record Row(List<Long> personIdsInPath, double pathWeight) {}

  /** The operation, as {@code ic14}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic14",
          "Every shortest path between two people, weighted by the replies along it",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic14() {}
}
