package org.kithdb.internal.snb.bi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;

/** BI 14: for each city of a country, the closest friendship with someone in another country. */
public final class Bi14 {
  /** The country of the cities, and that of the friends. */
  public record Parameters(String country1, String country2) {}

  /** A city's best pair. */
  public record Row(long person1Id, long person2Id, String city1Name, int score) {}

  /** The operation, as {@code bi14}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi14",
          "For each city of a country, the closest friendship with someone in another country",
          Parameters.class,
          Row.class,
          schema -> new Bi14(schema)::run);

  private static final int LIMIT = 100;
  private static final int LIKED_FRIEND = 10;
  private static final int ANSWERED_FRIEND = 4;
  private static final int LIKED_BY_FRIEND = 1;
  private static final int ANSWERED_BY_FRIEND = 1;
  private static final Comparator<Row> ORDER =
      Comparator.comparingInt(Row::score)
          .reversed()
          .thenComparingLong(Row::person1Id)
          .thenComparingLong(Row::person2Id);

  private final Persons persons;
  private final Places places;
  private final Residences residences;
  private final Adjacency repliersList;
  private final Adjacency likersList;

  private Bi14(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
    residences = new Residences(schema);
    repliersList = schema.list("repliers");
    likersList = schema.list("likers");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet cities = residences.cities(tx, parameters.country1());
    RowSet abroad = residences.residentsOfCountry(tx, parameters.country2());
    var rows = new ArrayList<Row>();
    for (Judge judge : tx.scan(cities.size(), view -> new Judge(view, cities, abroad))) {
      rows.addAll(judge.winners);
    }
    rows.sort(ORDER);
    return rows.subList(0, Math.min(rows.size(), LIMIT));
  }

  private static boolean lists(EdgeCursor list, int owner, int person) {
    list.seekFrom(owner, person);
    return list.next() && list.neighbour() == person;
  }

  /** Picks the best pair of one city after another. */
  private final class Judge implements ScanWorker {
    final List<Row> winners = new ArrayList<>();
    private final ReadTx tx;
    private final RowSet cities;
    private final RowSet abroad;
    private final EdgeCursor locals;
    private final EdgeCursor friends;
    private final EdgeCursor repliers;
    private final EdgeCursor likers;
    private final TopK best;

    Judge(ReadTx tx, RowSet cities, RowSet abroad) {
      this.tx = tx;
      this.cities = cities;
      this.abroad = abroad;
      locals = tx.cursor(persons.isLocatedIn.in());
      friends = persons.friends(tx);
      repliers = tx.cursor(repliersList);
      likers = tx.cursor(likersList);
      best = TopK.borrow(tx, 1, (a, b) -> Long.compare(persons.id(tx, a), persons.id(tx, b)));
    }

    @Override
    public void visit(int from, int to) {
      for (int i = from; i < to; i++) {
        best.clear();
        for (locals.seek(cities.row(i)); locals.next(); ) {
          offerFriendsOf(locals.neighbour());
        }
        if (best.isFull()) {
          String city = places.name(tx, cities.row(i));
          winners.add(new Row(best.tie(0), persons.id(tx, best.row(0)), city, (int) best.score(0)));
        }
      }
    }

    private void offerFriendsOf(int person) {
      long id = persons.id(tx, person);
      if (!best.admits(LIKED_FRIEND + ANSWERED_FRIEND + LIKED_BY_FRIEND + ANSWERED_BY_FRIEND, id)) {
        return;
      }
      for (friends.seek(person); friends.next(); ) {
        if (abroad.contains(friends.neighbour())) {
          offer(person, id, friends.neighbour());
        }
      }
    }

    /** Looks for the largest awards first, and gives up when the rest would not be enough. */
    private void offer(int person, long id, int friend) {
      int score = lists(likers, friend, person) ? LIKED_FRIEND : 0;
      if (!best.admits(score + ANSWERED_FRIEND + LIKED_BY_FRIEND + ANSWERED_BY_FRIEND, id)) {
        return;
      }
      score += lists(repliers, friend, person) ? ANSWERED_FRIEND : 0;
      if (!best.admits(score + LIKED_BY_FRIEND + ANSWERED_BY_FRIEND, id)) {
        return;
      }
      score += lists(likers, person, friend) ? LIKED_BY_FRIEND : 0;
      score += lists(repliers, person, friend) ? ANSWERED_BY_FRIEND : 0;
      best.offer(score, id, friend);
    }
  }
}
