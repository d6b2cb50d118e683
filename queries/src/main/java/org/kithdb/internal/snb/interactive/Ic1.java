package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Organisations;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TopK;
import org.kithdb.traverse.TwoHops;

/**
 * IC1: people with a given first name within three hops, nearest first.
 *
 * <p>Takes the namesakes from the index. One is three hops away if a friend of theirs is within
 * two.
 */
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
      InteractiveRead.of(
          "ic1",
          "People with a given first name within three hops, nearest first",
          Parameters.class,
          Row.class,
          schema -> new Ic1(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final Places places;
  private final Organisations organisations;

  private Ic1(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
    organisations = new Organisations(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int person = persons.find(tx, parameters.personId());
    int[] namesakes = tx.findAll(persons.firstName, parameters.firstName());
    TwoHops circle = TwoHops.around(tx, persons.knows, person);
    circle.expect(namesakes.length);
    TopK nearest = TopK.borrow(tx, LIMIT, (a, b) -> compareByLastName(tx, a, b));
    EdgeCursor friends = persons.friends(tx);
    for (int namesake : namesakes) {
      if (circle.contains(namesake)) {
        nearest.offer(circle.isNeighbour(namesake) ? -1 : -2, sortKey(tx, namesake), namesake);
      }
    }
    for (int i = 0; i < namesakes.length && nearest.admits(-3); i++) {
      int namesake = namesakes[i];
      long key = sortKey(tx, namesake);
      if (nearest.admits(-3, key)
          && namesake != person
          && !circle.contains(namesake)
          && knowsAny(friends, namesake, circle)) {
        nearest.offer(-3, key, namesake);
      }
    }
    var rows = new ArrayList<Row>(nearest.size());
    for (int rank = 0; rank < nearest.size(); rank++) {
      rows.add(row(tx, nearest.row(rank), (int) -nearest.score(rank)));
    }
    return rows;
  }

  private static boolean knowsAny(EdgeCursor friends, int person, TwoHops circle) {
    for (friends.seek(person); friends.next(); ) {
      if (circle.contains(friends.neighbour())) {
        return true;
      }
    }
    return false;
  }

  private long sortKey(ReadTx tx, int person) {
    return Text.prefix(persons.lastName(tx, person));
  }

  private int compareByLastName(ReadTx tx, int a, int b) {
    int byName = Text.compare(persons.lastName(tx, a), persons.lastName(tx, b));
    return byName != 0 ? byName : Long.compare(persons.id(tx, a), persons.id(tx, b));
  }

  private Row row(ReadTx tx, int person, int distance) {
    return new Row(
        persons.id(tx, person),
        persons.lastName(tx, person),
        distance,
        persons.birthdayMillis(tx, person),
        tx.getLong(persons.creationDate, person),
        Text.read(tx, persons.gender, person),
        Text.read(tx, persons.browserUsed, person),
        Text.read(tx, persons.locationIp, person),
        Text.readList(tx, persons.email, person),
        Text.readList(tx, persons.speaks, person),
        places.name(tx, persons.city(tx, person)),
        affiliations(tx, person, organisations.studyAt, organisations.classYear),
        affiliations(tx, person, organisations.workAt, organisations.workFrom));
  }

  private List<Affiliation> affiliations(ReadTx tx, int person, Relation relation, Property year) {
    var found = new ArrayList<Affiliation>(tx.degree(relation.out(), person));
    EdgeCursor edges = tx.cursor(relation.out());
    for (edges.seek(person); edges.next(); ) {
      int organisation = edges.neighbour();
      found.add(
          new Affiliation(
              organisations.name(tx, organisation),
              tx.getInt(year, edges.edge()),
              places.name(tx, tx.target(organisations.isLocatedIn, organisation))));
    }
    return found;
  }
}
