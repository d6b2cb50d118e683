package org.kithdb.internal.snb.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/** Ties, boundaries and unknown names, on a square of friends: 1-2, 2-4, 4-3 and 3-1. */
class FriendshipReadsTest {
  private static final LocalDate DAY = LocalDate.of(2012, 3, 4);
  private static final Instant MIDNIGHT = Instant.parse("2012-03-04T00:00:00Z");
  private static final long NORWAY = 1;
  private static final long OSLO = 2;
  private static final long BERGEN = 3;
  private static final long UNKNOWN = 999;

  private final Database db = Database.inMemory();
  private long lastMessage;

  @BeforeEach
  void populate() {
    db.update(tx -> tx.declare(SnbSchema.biDeclarations()));
    add("Place", NORWAY, Map.of("name", "Norway", "type", "country"));
    add("Place", OSLO, Map.of("name", "Oslo"));
    add("Place", BERGEN, Map.of("name", "Bergen"));
    link("Place", OSLO, "IS_PART_OF", "Place", NORWAY, Map.of());
    link("Place", BERGEN, "IS_PART_OF", "Place", NORWAY, Map.of());
    add("Forum", 1, Map.of("creationDate", MIDNIGHT));
    add("Tag", 1, Map.of("name", "Skiing"));
    // Rows run against ids, so that an order by row shows.
    for (long person = 4; person >= 1; person--) {
      add("Person", person, Map.of());
      link("Person", person, "IS_LOCATED_IN", "Place", person == 1 ? OSLO : BERGEN, Map.of());
      link("Person", person, "HAS_INTEREST", "Tag", 1, Map.of());
    }
    befriend(1, 2, MIDNIGHT);
    befriend(2, 4, MIDNIGHT);
    befriend(4, 3, MIDNIGHT);
    befriend(3, 1, MIDNIGHT);
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void aTriangleCountsOnlyIfAllItsSidesAreWithinThePeriod() {
    befriend(1, 4, MIDNIGHT.plusMillis(1));

    assertThat(call(Bi11.PROCEDURE, new Bi11.Parameters("Norway", DAY, DAY)))
        .containsExactly(new Bi11.Row(0));
    assertThat(call(Bi11.PROCEDURE, new Bi11.Parameters("Norway", DAY, LocalDate.MAX)))
        .containsExactly(new Bi11.Row(2));
  }

  @Test
  void aCitysTieGoesToTheLowestIdsAndRepeatsScoreOnce() {
    answer(4, 3);
    answer(4, 3);

    assertThat(call(Bi14.PROCEDURE, new Bi14.Parameters("Norway", "Norway")))
        .containsExactly(new Bi14.Row(4, 3, "Bergen", 4), new Bi14.Row(1, 2, "Oslo", 0));
  }

  @Test
  void onlyThePeriodsForumsMakeAPathCheaper() {
    answer(1, 2);

    assertThat(call(Bi15.PROCEDURE, new Bi15.Parameters(1, 4, DAY, DAY)))
        .containsExactly(new Bi15.Row(1.5));
    assertThat(call(Bi15.PROCEDURE, new Bi15.Parameters(1, 4, DAY.plusDays(1), LocalDate.MAX)))
        .containsExactly(new Bi15.Row(2));
  }

  @Test
  void strangersAreRecommendedBothWaysRound() {
    befriend(2, 3, MIDNIGHT);

    assertThat(call(Bi18.PROCEDURE, new Bi18.Parameters("Skiing")))
        .containsExactly(new Bi18.Row(1, 4, 2), new Bi18.Row(4, 1, 2));
  }

  @Test
  void everyCheapestPairOfResidentsIsReturned() {
    var cities = new Bi19.Parameters(OSLO, BERGEN);
    assertThat(call(Bi19.PROCEDURE, cities)).isEmpty();

    answer(1, 2);
    answer(3, 1);

    assertThat(call(Bi19.PROCEDURE, cities))
        .containsExactly(new Bi19.Row(1, 2, 39), new Bi19.Row(1, 3, 39));
  }

  @Test
  void theNearestYearsCountAndNobodyRecruitsThemselves() {
    add("Organisation", 1, Map.of("name", "Acme"));
    add("Organisation", 2, Map.of());
    add("Organisation", 3, Map.of());
    link("Person", 1, "WORK_AT", "Organisation", 1, Map.of("workFrom", 2010));
    link("Person", 4, "WORK_AT", "Organisation", 1, Map.of("workFrom", 2010));
    study(1, 2, 2000);
    study(2, 2, 2009);
    study(1, 3, 2003);
    study(2, 3, 2001);
    study(4, 3, 2001);

    assertThat(call(Bi20.PROCEDURE, new Bi20.Parameters("Acme", 1)))
        .containsExactly(new Bi20.Row(4, 4));
  }

  @Test
  void unknownNamesAndIdsGiveNeutralAnswers() {
    assertThat(call(Bi11.PROCEDURE, new Bi11.Parameters("Oslo", DAY, DAY)))
        .containsExactly(new Bi11.Row(0));
    assertThat(call(Bi14.PROCEDURE, new Bi14.Parameters("Norway", "Narnia"))).isEmpty();
    assertThat(call(Bi15.PROCEDURE, new Bi15.Parameters(UNKNOWN, UNKNOWN, DAY, DAY)))
        .containsExactly(new Bi15.Row(-1));
    assertThat(call(Bi18.PROCEDURE, new Bi18.Parameters("Narnia"))).isEmpty();
    assertThat(call(Bi19.PROCEDURE, new Bi19.Parameters(OSLO, UNKNOWN))).isEmpty();
    assertThat(call(Bi20.PROCEDURE, new Bi20.Parameters("Narnia", UNKNOWN))).isEmpty();
  }

  private void befriend(long a, long b, Instant when) {
    link("Person", a, "KNOWS", "Person", b, Map.of("creationDate", when));
  }

  private void study(long person, long university, int year) {
    link("Person", person, "STUDY_AT", "Organisation", university, Map.of("classYear", year));
  }

  private void answer(long replier, long poster) {
    long post = write(poster);
    link("Message", post, "CONTAINED_IN", "Forum", 1, Map.of());
    link("Message", write(replier), "REPLY_OF", "Message", post, Map.of());
  }

  private long write(long author) {
    add("Message", ++lastMessage, Map.of("creationDate", MIDNIGHT));
    link("Message", lastMessage, "HAS_CREATOR", "Person", author, Map.of());
    return lastMessage;
  }

  private void add(String label, long id, Map<String, Object> properties) {
    NodeTable table = db.schema().table(label);
    db.update(
        tx -> {
          int node = tx.addNode(table, id);
          properties.forEach((name, value) -> tx.set(table.property(name), node, value));
        });
  }

  private void link(
      String fromLabel,
      long from,
      String type,
      String toLabel,
      long to,
      Map<String, Object> properties) {
    Relation relation = db.schema().relation(fromLabel, type, toLabel);
    db.update(
        tx -> {
          int edge =
              tx.addEdge(
                  relation, tx.find(relation.source(), from), tx.find(relation.target(), to));
          properties.forEach((name, value) -> tx.set(relation.property(name), edge, value));
        });
  }

  private <P extends Record, R extends Record> List<R> call(
      Procedure<P, R> procedure, P parameters) {
    return db.prepare(procedure).call(parameters);
  }
}
