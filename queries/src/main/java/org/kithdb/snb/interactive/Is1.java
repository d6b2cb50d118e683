package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IS1: a person's profile. */
public final class Is1 {
  /** The person. */
  public record Parameters(long personId) {}

  /** The profile. */
  public record Row(
      String firstName,
      String lastName,
      long birthday,
      String locationIp,
      String browserUsed,
      long cityId,
      String gender,
      long creationDate) {}

  /** The operation, as {@code is1}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "is1",
          "A person's profile",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is1() {}
}
