package org.kithdb.internal.snb.bi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.NodeTable;

/** Boundaries, ties and gaps that generated data seldom holds. */
class ScanReadsTest {
  private static final LocalDate NEW_YEAR = LocalDate.of(2012, 1, 1);
  private static final long MIDNIGHT = Timeline.startOf(NEW_YEAR);

  private final Database db = Database.inMemory();

  /**
   * Persons 1 to 3 live in Norway, and are members of forum 5, which 1 moderates. Just before the
   * year turns, 1 posts with two tags. At midnight 2 replies, and posts a photo.
   */
  @BeforeEach
  void populate() {
    db.update(tx -> tx.declare(SnbSchema.biDeclarations()));
    db.update(
        tx -> {
          Node norway = add(tx, "Place", 1, Map.of("name", "Norway", "type", "country"));
          Node oslo = add(tx, "Place", 2, Map.of("name", "Oslo", "type", "city"));
          link(tx, oslo, "IS_PART_OF", norway);
          Node forum = add(tx, "Forum", 5, Map.of("title", "Snow", "creationDate", at(0)));
          var persons = new ArrayList<Node>();
          for (long id = 1; id <= 3; id++) {
            Node person = add(tx, "Person", id, Map.of("creationDate", at(-2)));
            link(tx, person, "IS_LOCATED_IN", oslo);
            link(tx, forum, "HAS_MEMBER", person);
            persons.add(person);
          }
          link(tx, forum, "HAS_MODERATOR", persons.get(0));
          Node post =
              add(
                  tx,
                  "Message",
                  10,
                  Map.of("creationDate", at(-1), "length", 39, "language", "no"));
          Node reply = add(tx, "Message", 11, Map.of("creationDate", at(0), "length", 40));
          Node photo = add(tx, "Message", 12, Map.of("creationDate", at(0), "length", 0));
          link(tx, post, "CONTAINED_IN", forum);
          link(tx, photo, "CONTAINED_IN", forum);
          link(tx, reply, "REPLY_OF", post);
          link(tx, post, "HAS_CREATOR", persons.get(0));
          link(tx, reply, "HAS_CREATOR", persons.get(1));
          link(tx, photo, "HAS_CREATOR", persons.get(1));
          Node sport = add(tx, "TagClass", 1, Map.of("name", "Sport"));
          List<String> names = List.of("Skiing", "Skating", "Curling");
          for (int id = 0; id < names.size(); id++) {
            Node tag = add(tx, "Tag", id, Map.of("name", names.get(id)));
            link(tx, tag, "HAS_TYPE", sport);
            if (id < 2) {
              link(tx, post, "HAS_TAG", tag);
            }
          }
        });
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void photosCountOnlyInTheWholeOfASummary() {
    assertThat(call(Bi1.PROCEDURE, new Bi1.Parameters(at(1))))
        .containsExactly(
            new Bi1.Row(2012, true, 1, 1, 40, 40, 1 / 3.0),
            new Bi1.Row(2011, false, 0, 1, 39, 39, 1 / 3.0));
    assertThat(call(Bi1.PROCEDURE, new Bi1.Parameters(at(-1)))).isEmpty();
  }

  @Test
  void unusedTagsAreListedAndTiesGoByName() {
    assertThat(call(Bi2.PROCEDURE, new Bi2.Parameters(NEW_YEAR.minusDays(100), "Sport")))
        .containsExactly(
            new Bi2.Row("Skating", 1, 0, 1),
            new Bi2.Row("Skiing", 1, 0, 1),
            new Bi2.Row("Curling", 0, 0, 0));
  }

  @Test
  void aMessageCountsOnceAndOnlyWhileItsForumHasAModerator() {
    var parameters = new Bi3.Parameters("Sport", "Norway");
    assertThat(call(Bi3.PROCEDURE, parameters))
        .containsExactly(new Bi3.Row(5, "Snow", at(0), 1, 1));

    db.update(tx -> tx.deleteEdge(tx.schema().relation("Forum", "HAS_MODERATOR", "Person"), 0));

    assertThat(call(Bi3.PROCEDURE, parameters)).isEmpty();
  }

  @Test
  void silentMembersOfALaterForumAreListed() {
    assertThat(call(Bi4.PROCEDURE, new Bi4.Parameters(NEW_YEAR.minusDays(1))))
        .extracting(Bi4.Row::personId, Bi4.Row::messageCount)
        .containsExactly(tuple(2L, 2), tuple(1L, 1), tuple(3L, 0));
    assertThat(call(Bi4.PROCEDURE, new Bi4.Parameters(NEW_YEAR))).isEmpty();
  }

  @Test
  void aReplyCountsOnlyIfItsThreadBeganInThePeriod() {
    assertThat(call(Bi9.PROCEDURE, new Bi9.Parameters(LocalDate.MIN, NEW_YEAR)))
        .containsExactly(new Bi9.Row(1, "", "", 1, 2), new Bi9.Row(2, "", "", 1, 1));
    assertThat(call(Bi9.PROCEDURE, new Bi9.Parameters(NEW_YEAR, LocalDate.MAX)))
        .containsExactly(new Bi9.Row(2, "", "", 1, 1));
  }

  @Test
  void aReplyHasItsPostsLanguageAndBothBoundsExclude() {
    LocalDate eve = NEW_YEAR.minusDays(1);
    List<String> languages = List.of("no", "no", "xx");
    assertThat(call(Bi12.PROCEDURE, new Bi12.Parameters(eve, 41, languages)))
        .containsExactly(new Bi12.Row(1, 2), new Bi12.Row(0, 1));
    assertThat(call(Bi12.PROCEDURE, new Bi12.Parameters(eve, 40, languages)))
        .containsExactly(new Bi12.Row(0, 2), new Bi12.Row(1, 1));
    assertThat(call(Bi12.PROCEDURE, new Bi12.Parameters(NEW_YEAR, 41, languages)))
        .containsExactly(new Bi12.Row(0, 3));
  }

  @Test
  void partMonthsCountAndOneMessageAMonthIsEnough() {
    assertThat(call(Bi13.PROCEDURE, new Bi13.Parameters("Norway", NEW_YEAR)))
        .containsExactly(new Bi13.Row(1, 0, 0, 0), new Bi13.Row(3, 0, 0, 0));
  }

  @Test
  void unknownNamesFindNothing() {
    assertThat(call(Bi2.PROCEDURE, new Bi2.Parameters(NEW_YEAR, "Magic"))).isEmpty();
    assertThat(call(Bi3.PROCEDURE, new Bi3.Parameters("Magic", "Norway"))).isEmpty();
    assertThat(call(Bi3.PROCEDURE, new Bi3.Parameters("Sport", "Atlantis"))).isEmpty();
    assertThat(call(Bi13.PROCEDURE, new Bi13.Parameters("Oslo", NEW_YEAR))).isEmpty();
  }

  private static Instant at(long millisAfterMidnight) {
    return Instant.ofEpochMilli(MIDNIGHT + millisAfterMidnight);
  }

  private record Node(String label, int row) {}

  private static Node add(WriteTx tx, String label, long id, Map<String, Object> properties) {
    NodeTable table = tx.schema().table(label);
    int row = tx.addNode(table, id);
    properties.forEach((name, value) -> tx.set(table.property(name), row, value));
    return new Node(label, row);
  }

  private static void link(WriteTx tx, Node from, String type, Node to) {
    tx.addEdge(tx.schema().relation(from.label(), type, to.label()), from.row(), to.row());
  }

  private <P extends Record, R extends Record> List<R> call(
      Procedure<P, R> procedure, P parameters) {
    return db.prepare(procedure).call(parameters);
  }
}
