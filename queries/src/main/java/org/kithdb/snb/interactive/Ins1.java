package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS1: adds a person, with their home, interests, studies and jobs. */
public final class Ins1 {
  /** The new person; the tags are their interests. */
  public record Parameters(
      long personId,
      String personFirstName,
      String personLastName,
      String gender,
      long birthday,
      long creationDate,
      String locationIp,
      String browserUsed,
      long cityId,
      List<String> languages,
      List<String> emails,
      List<Long> tagIds,
      List<Organization> studyAt,
      List<Organization> workAt) {}

  /** A university and the class year, or a company and the first year there. */
  public record Organization(long organizationId, int year) {}

  /** The operation, as {@code ins1}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins1",
          "Adds a person, with their home, interests, studies and jobs",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins1() {}
}
