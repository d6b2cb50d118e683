package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC11: the earliest jobs in a country of people within two hops. */
public final class Ic11 {
  /** The start person, the country and the first year that does not count. */
  public record Parameters(long personId, String countryName, int workFromYear) {}

  /** A job and its holder. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      String organizationName,
      int organizationWorkFromYear) {}

  /** The operation, as {@code ic11}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic11",
          "The earliest jobs in a country of people within two hops",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic11() {}
}
