package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC3: people within two hops who wrote from two foreign countries in a period. */
public final class Ic3 {
  /** The start person, the period and the countries. */
  public record Parameters(
      long personId, long startDate, int durationDays, String countryXName, String countryYName) {}

  /** A traveller, with their messages from each country and from both. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      int xCount,
      int yCount,
      int count) {}

  /** The operation, as {@code ic3}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic3",
          "People within two hops who wrote from two foreign countries in a period",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic3() {}
}
