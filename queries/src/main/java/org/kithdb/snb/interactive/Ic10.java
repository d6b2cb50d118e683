package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC10: friends of friends born around a month, by posts on a person's interests. */
public final class Ic10 {
  /** The start person and the month, from 1 to 12, on whose 21st the birthdays begin. */
  public record Parameters(long personId, int month) {}

  /** A person, scored by their posts on those interests less their other posts. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      int commonInterestScore,
      String personGender,
      String personCityName) {}

  /** The operation, as {@code ic10}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic10",
          "Friends of friends born around a month, by posts on a person's interests",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic10() {}
}
