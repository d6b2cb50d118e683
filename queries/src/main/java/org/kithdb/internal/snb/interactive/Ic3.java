package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;
import org.kithdb.traverse.TwoHops;

/**
 * IC3: people within two hops who wrote from two foreign countries in a period.
 *
 * <p>Counts each country's visitors, and tests for distance only the few who were in both.
 */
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
      InteractiveRead.of(
          "ic3",
          "People within two hops who wrote from two foreign countries in a period",
          Parameters.class,
          Row.class,
          schema -> new Ic3(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final Places places;
  private final Adjacency visits;

  private Ic3(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
    visits = schema.list("visits");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    Tally inX = countVisits(tx, parameters.countryXName(), parameters);
    Tally inY = countVisits(tx, parameters.countryYName(), parameters);
    TwoHops circle = null;
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < inX.size(); i++) {
      int visitor = inX.row(i);
      if (inY.count(visitor) == 0) {
        continue;
      }
      circle = circle != null ? circle : persons.circle(tx, parameters.personId());
      if (circle.contains(visitor)) {
        top.offer((long) inX.count(visitor) + inY.count(visitor), persons.id(tx, visitor), visitor);
      }
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int visitor = top.row(rank);
      rows.add(
          new Row(
              persons.id(tx, visitor),
              persons.firstName(tx, visitor),
              persons.lastName(tx, visitor),
              inX.count(visitor),
              inY.count(visitor),
              (int) top.score(rank)));
    }
    return rows;
  }

  /** The messages that each foreigner sent from a country in the period. */
  private Tally countVisits(ReadTx tx, String countryName, Parameters period) {
    long end = Dates.endOfPeriod(period.startDate(), period.durationDays());
    Tally sent = Tally.borrow(tx, persons.table);
    EdgeCursor visitors = tx.cursor(visits);
    visitors.seekFrom(places.findCountry(tx, countryName), period.startDate());
    while (visitors.next() && visitors.key() < end) {
      sent.add(visitors.neighbour(), 1);
    }
    return sent;
  }
}
