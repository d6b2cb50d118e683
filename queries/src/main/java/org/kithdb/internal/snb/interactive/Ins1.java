package org.kithdb.internal.snb.interactive;

import java.time.LocalDate;
import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Organisations;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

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
          schema -> new Ins1(schema)::run);

  private final Persons persons;
  private final Organisations organisations;

  private Ins1(Schema schema) {
    persons = new Persons(schema);
    organisations = new Organisations(schema);
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    int person = Inserts.addNode(tx, persons.table, parameters.personId());
    Text.write(tx, persons.firstName, person, parameters.personFirstName());
    Text.write(tx, persons.lastName, person, parameters.personLastName());
    Text.write(tx, persons.gender, person, parameters.gender());
    tx.set(
        persons.birthday,
        person,
        LocalDate.ofEpochDay(Math.floorDiv(parameters.birthday(), Dates.DAY)));
    tx.setLong(persons.creationDate, person, parameters.creationDate());
    Text.write(tx, persons.locationIp, person, parameters.locationIp());
    Text.write(tx, persons.browserUsed, person, parameters.browserUsed());
    tx.set(persons.speaks, person, parameters.languages());
    tx.set(persons.email, person, parameters.emails());
    Inserts.link(tx, persons.isLocatedIn, person, parameters.cityId());
    Inserts.linkAll(tx, persons.hasInterest, person, parameters.tagIds());
    affiliate(tx, person, organisations.studyAt, organisations.classYear, parameters.studyAt());
    affiliate(tx, person, organisations.workAt, organisations.workFrom, parameters.workAt());
    return List.of();
  }

  private static void affiliate(
      WriteTx tx, int person, Relation relation, Property year, List<Organization> all) {
    for (Organization organization : all) {
      int edge = Inserts.link(tx, relation, person, organization.organizationId());
      tx.setInt(year, edge, organization.year());
    }
  }
}
