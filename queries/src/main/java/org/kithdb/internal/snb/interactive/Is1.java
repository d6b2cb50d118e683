package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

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
      InteractiveRead.of(
          "is1", "A person's profile", Parameters.class, Row.class, schema -> new Is1(schema)::run);

  private final Persons persons;
  private final Places places;

  private Is1(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int person = persons.find(tx, parameters.personId());
    if (person == NONE) {
      return List.of();
    }
    return List.of(
        new Row(
            persons.firstName(tx, person),
            persons.lastName(tx, person),
            persons.birthdayMillis(tx, person),
            Text.read(tx, persons.locationIp, person),
            Text.read(tx, persons.browserUsed, person),
            tx.getLong(places.id, persons.city(tx, person)),
            Text.read(tx, persons.gender, person),
            tx.getLong(persons.creationDate, person)));
  }
}
