package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Procedure;

/** IC1: people with a given first name within three hops, nearest first. */
public final class Ic1 {
  /** The start person and the name to look for. */
  public record Parameters(long personId, String firstName) {}

  /** A person so named, and their profile. */
  public record Row(
      long friendId,
      String friendLastName,
      int distanceFromPerson,
      long friendBirthday,
      long friendCreationDate,
      String friendGender,
      String friendBrowserUsed,
      String friendLocationIp,
      List<String> friendEmails,
      List<String> friendLanguages,
      String friendCityName,
      List<Affiliation> friendUniversities,
      List<Affiliation> friendCompanies) {}

  /** A university with its class year and city, or a company with its first year and country. */
  public record Affiliation(String organizationName, int year, String placeName) {}

  /** The operation, as {@code ic1}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic1",
          "People with a given first name within three hops, nearest first",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic1() {}
}
