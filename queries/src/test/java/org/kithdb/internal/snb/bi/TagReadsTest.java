package org.kithdb.internal.snb.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/** Boundaries, repeats and ties, on a chain of friends in Norway: 1-2-3-4-5. */
class TagReadsTest {
  private static final LocalDate DAY = LocalDate.of(2012, 3, 4);
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final long SKIING = 0;
  private static final long SKATING = 1;
  private static final long COCOA = 2;
  private static final long CLUB = 1;
  private static final long CAFE = 2;

  private final Database db = Database.inMemory();
  private long lastMessage;

  @BeforeEach
  void populate() {
    db.update(tx -> tx.declare(SnbSchema.biDeclarations()));
    add("Place", 1, Map.of("name", "Norway", "type", "country"));
    add("Place", 2, Map.of("name", "Oslo", "type", "city"));
    link("Place", 2, "IS_PART_OF", "Place", 1);
    add("Forum", CLUB, Map.of());
    add("Forum", CAFE, Map.of());
    add("Tag", SKIING, Map.of("name", "Skiing"));
    add("Tag", SKATING, Map.of("name", "Skating"));
    add("Tag", COCOA, Map.of("name", "Cocoa"));
    add("TagClass", 1, Map.of("name", "Sport"));
    link("Tag", SKIING, "HAS_TYPE", "TagClass", 1);
    link("Tag", SKATING, "HAS_TYPE", "TagClass", 1);
    // Rows run against ids, so that an order by row shows.
    for (long person = 5; person >= 1; person--) {
      add("Person", person, Map.of());
      link("Person", person, "IS_LOCATED_IN", "Place", 2);
      if (person < 5) {
        link("Person", person, "KNOWS", "Person", person + 1);
      }
    }
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void onlyDirectRepliesAndLikesOfTaggedMessagesScore() {
    long post = post(3, CLUB, 0, SKIING);
    reply(5, reply(2, post, 1, SKIING), 2);
    like(4, post);
    like(4, post(3, CLUB, 0, COCOA));

    assertThat(call(Bi5.PROCEDURE, new Bi5.Parameters("Skiing")))
        .containsExactly(new Bi5.Row(3, 1, 1, 1, 13), new Bi5.Row(2, 1, 0, 1, 3));
  }

  @Test
  void anAdmirerCountsOnceAndUnlikedAuthorsAreListed() {
    like(2, post(3, CLUB, 0, SKIING));
    like(2, post(3, CLUB, 0, SKIING));
    like(5, post(2, CLUB, 0, COCOA));
    post(4, CLUB, 0, SKIING);
    post(1, CLUB, 0, SKIING);

    assertThat(call(Bi6.PROCEDURE, new Bi6.Parameters("Skiing")))
        .containsExactly(new Bi6.Row(3, 1), new Bi6.Row(1, 0), new Bi6.Row(4, 0));
  }

  @Test
  void theThreadsOfARankingAgreeOnItsCut() {
    for (long person = 400; person > 5; person--) {
      add("Person", person, Map.of());
      post(person, CLUB, 0, SKIING);
    }

    assertThat(call(Bi6.PROCEDURE, new Bi6.Parameters("Skiing")))
        .extracting(Bi6.Row::person1Id)
        .containsExactlyElementsOf(LongStream.range(6, 106).boxed().toList());
  }

  @Test
  void aReplyThatKeepsTheTagRelatesNothing() {
    long post = post(1, CLUB, 0, SKIING);
    reply(2, post, 1, SKIING, SKATING);
    reply(3, reply(2, post, 1, SKATING, COCOA), 2, SKATING);

    assertThat(call(Bi7.PROCEDURE, new Bi7.Parameters("Skiing")))
        .containsExactly(new Bi7.Row("Cocoa", 1), new Bi7.Row("Skating", 1));
  }

  @Test
  void bothEndsOfAScoringPeriodAreExcluded() {
    link("Person", 1, "HAS_INTEREST", "Tag", SKIING);
    post(2, CLUB, 1, SKIING);
    post(3, CLUB, 0, SKIING);
    post(4, CLUB, Dates.DAY, SKIING);
    post(5, CLUB, Dates.DAY - 1, SKIING);

    assertThat(call(Bi8.PROCEDURE, new Bi8.Parameters("Skiing", DAY, DAY.plusDays(1))))
        .containsExactly(new Bi8.Row(1, 100, 1), new Bi8.Row(2, 1, 100), new Bi8.Row(5, 1, 0));
    assertThat(call(Bi8.PROCEDURE, new Bi8.Parameters("Skiing", LocalDate.MAX, LocalDate.MIN)))
        .containsExactly(new Bi8.Row(1, 100, 0));
  }

  @Test
  void expertsAreAtTheirShortestDistance() {
    for (long person = 1; person <= 5; person++) {
      post(person, CLUB, 0, SKIING);
    }
    assertThat(experts(2, 3)).extracting(Bi10.Row::expertCandidatePersonId).containsExactly(3L, 4L);
    assertThat(experts(0, 1)).extracting(Bi10.Row::expertCandidatePersonId).containsExactly(2L);
    assertThat(experts(1, Integer.MAX_VALUE)).hasSize(4);
    assertThat(experts(3, 2)).isEmpty();

    link("Person", 1, "KNOWS", "Person", 4);

    assertThat(experts(2, 3)).extracting(Bi10.Row::expertCandidatePersonId).containsExactly(3L, 5L);
  }

  @Test
  void anExpertsMessageCountsOnceForEachOfItsTags() {
    post(2, CLUB, 0, SKIING, SKATING, COCOA);
    post(2, CLUB, 0, SKIING);
    post(2, CLUB, 0, COCOA);

    assertThat(experts(1, 1))
        .containsExactly(
            new Bi10.Row(2, "Skiing", 2),
            new Bi10.Row(2, "Cocoa", 1),
            new Bi10.Row(2, "Skating", 1));
  }

  @Test
  void aFriendCountsOnceAndOnlyOnTheDay() {
    post(2, CLUB, 0, SKIING, COCOA);
    post(1, CLUB, Dates.DAY - 1, SKIING);
    post(1, CLUB, Dates.DAY - 1, SKIING);
    post(3, CLUB, Dates.DAY, SKIING, COCOA);

    assertThat(call(Bi16.PROCEDURE, new Bi16.Parameters("Skiing", DAY, "Cocoa", DAY, 1)))
        .containsExactly(new Bi16.Row(2, 1, 1));
    assertThat(call(Bi16.PROCEDURE, new Bi16.Parameters("Skiing", DAY, "Cocoa", DAY, 0))).isEmpty();
    assertThat(call(Bi16.PROCEDURE, new Bi16.Parameters("Cocoa", DAY, "Skiing", DAY, 0))).isEmpty();
  }

  @Test
  void aDiscussionCountsOnceAndOnlyAfterTheDelay() {
    join(CLUB, 2, 3, 4);
    post(1, CLUB, 0, SKIING);
    post(1, CLUB, HOUR, SKIING);
    long discussed = post(2, CAFE, 2 * HOUR, SKIING);
    reply(3, discussed, 3 * HOUR, SKIING);
    reply(4, discussed, 3 * HOUR, SKIING);

    assertThat(prompters(0)).containsExactly(new Bi17.Row(1, 1));
    assertThat(prompters(1)).containsExactly(new Bi17.Row(1, 1));
    assertThat(prompters(2)).isEmpty();

    join(CAFE, 1);

    assertThat(prompters(0)).isEmpty();
  }

  @Test
  void aDiscussionTakesTwoMembersOnTheTagInAnotherForum() {
    join(CLUB, 2, 3);
    post(1, CLUB, 0, SKIING);
    long elsewhere = post(2, CAFE, HOUR, SKIING);
    reply(2, elsewhere, HOUR, SKIING);
    reply(5, elsewhere, HOUR, SKIING);
    reply(3, elsewhere, HOUR, COCOA);
    reply(3, post(2, CLUB, HOUR, SKIING), HOUR, SKIING);

    assertThat(prompters(0)).isEmpty();
  }

  @Test
  void unknownNamesFindNothing() {
    post(2, CLUB, 1, SKIING);

    assertThat(call(Bi5.PROCEDURE, new Bi5.Parameters("Magic"))).isEmpty();
    assertThat(call(Bi6.PROCEDURE, new Bi6.Parameters("Magic"))).isEmpty();
    assertThat(call(Bi7.PROCEDURE, new Bi7.Parameters("Magic"))).isEmpty();
    assertThat(call(Bi8.PROCEDURE, new Bi8.Parameters("Magic", DAY, LocalDate.MAX))).isEmpty();
    assertThat(call(Bi10.PROCEDURE, new Bi10.Parameters(9, "Norway", "Sport", 1, 4))).isEmpty();
    assertThat(call(Bi10.PROCEDURE, new Bi10.Parameters(1, "Atlantis", "Sport", 1, 4))).isEmpty();
    assertThat(call(Bi10.PROCEDURE, new Bi10.Parameters(1, "Norway", "Magic", 1, 4))).isEmpty();
    assertThat(call(Bi16.PROCEDURE, new Bi16.Parameters("Skiing", DAY, "Magic", DAY, 3))).isEmpty();
    assertThat(call(Bi17.PROCEDURE, new Bi17.Parameters("Magic", 8))).isEmpty();
  }

  private List<Bi10.Row> experts(int min, int max) {
    return call(Bi10.PROCEDURE, new Bi10.Parameters(1, "Norway", "Sport", min, max));
  }

  private List<Bi17.Row> prompters(int hours) {
    return call(Bi17.PROCEDURE, new Bi17.Parameters("Skiing", hours));
  }

  private long post(long author, long forum, long millisIntoDay, long... tags) {
    long post = message(author, millisIntoDay, tags);
    link("Message", post, "CONTAINED_IN", "Forum", forum);
    return post;
  }

  private long reply(long author, long parent, long millisIntoDay, long... tags) {
    long reply = message(author, millisIntoDay, tags);
    link("Message", reply, "REPLY_OF", "Message", parent);
    return reply;
  }

  private long message(long author, long millisIntoDay, long... tags) {
    long id = ++lastMessage;
    add(
        "Message",
        id,
        Map.of("creationDate", Instant.ofEpochMilli(Dates.midnight(DAY) + millisIntoDay)));
    link("Message", id, "HAS_CREATOR", "Person", author);
    for (long tag : tags) {
      link("Message", id, "HAS_TAG", "Tag", tag);
    }
    return id;
  }

  private void like(long person, long message) {
    db.update(
        tx ->
            tx.createEdge(
                tx.findNode("Person", person).orElseThrow(),
                "LIKES",
                tx.findNode("Message", message).orElseThrow(),
                Map.of("creationDate", Instant.ofEpochMilli(Dates.midnight(DAY)))));
  }

  private void join(long forum, long... members) {
    for (long member : members) {
      link("Forum", forum, "HAS_MEMBER", "Person", member);
    }
  }

  private void add(String label, long id, Map<String, Object> properties) {
    db.update(
        tx -> {
          NodeTable table = tx.schema().table(label);
          int row = tx.addNode(table, id);
          properties.forEach((name, value) -> tx.set(table.property(name), row, value));
        });
  }

  private void link(String source, long from, String type, String target, long to) {
    db.update(
        tx -> {
          Relation relation = tx.schema().relation(source, type, target);
          tx.addEdge(relation, tx.find(relation.source(), from), tx.find(relation.target(), to));
        });
  }

  private <P extends Record, R extends Record> List<R> call(
      Procedure<P, R> procedure, P parameters) {
    return db.prepare(procedure).call(parameters);
  }
}
