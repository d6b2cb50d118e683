package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC13: the number of friendships on a shortest path between two people. */
public final class Ic13 {
  /** The two ends. */
  public record Parameters(long person1Id, long person2Id) {}

  /** The length: 0 from a person to themselves, and -1 if there is no path. */
  public record Row(int shortestPathLength) {}

  /** The operation, as {@code ic13}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic13",
          "The number of friendships on a shortest path between two people",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic13() {}
}
