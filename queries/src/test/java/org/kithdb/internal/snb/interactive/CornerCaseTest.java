package org.kithdb.internal.snb.interactive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Procedures;
import org.kithdb.schema.NodeTable;

/** What generated data seldom holds: ties, boundaries, deletes and updates that must fail. */
class CornerCaseTest {
  private static final long CITY = 1;
  private static final long COUNTRY = 2;
  private static final long FORUM = 5;
  private static final long TAG = 7;
  private static final long POST = 10;
  private static final long UNKNOWN = 999;

  private final Database db = Database.inMemory();

  /** Persons 1 and 2 are friends, and 1 has written a post. */
  @BeforeEach
  void populate() {
    db.update(tx -> tx.declare(SnbSchema.declarations()));
    db.update(
        tx -> {
          int city = addNamed(tx, "Place", CITY, "Oslo");
          int country = addNamed(tx, "Place", COUNTRY, "Norway");
          tx.addEdge(tx.schema().relation("Place", "IS_PART_OF", "Place"), city, country);
          addNamed(tx, "Tag", TAG, "Skiing");
        });
    addPerson(1, "Berg", "1980-01-01");
    addPerson(2, "Dahl", "1980-01-01");
    befriend(1, 2);
    call(Ins4.PROCEDURE, new Ins4.Parameters(FORUM, "Wall", 0, 1, List.of()));
    addPost(POST, 1, 100, List.of(TAG));
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void everyOperationIsProvidedUnderItsName() {
    Procedures provided = Procedures.load(getClass().getClassLoader());

    assertThat(Operation.values())
        .hasSize(29)
        .allSatisfy(
            operation -> {
              assertThat(operation.procedure().name()).isEqualToIgnoringCase(operation.name());
              assertThat(provided.find(operation.procedure().name()))
                  .contains(operation.procedure());
            });
  }

  @Test
  void aRepeatedUpdateFailsWholeAndAdvisesARestore() {
    addReply(20, 2, POST, -1);

    assertRefused(() -> addReply(20, 2, POST, -1), "Comment 20 already exists", "restore");
    assertRefused(() -> addReply(POST, 2, POST, -1), "Message 10 already exists");
    assertRefused(() -> befriend(2, 1), "friendship of Persons 2 and 1 already exists");
    assertThat(call(Is7.PROCEDURE, new Is7.Parameters(POST))).hasSize(1);
    assertThat(call(Is3.PROCEDURE, new Is3.Parameters(1))).hasSize(1);
  }

  @Test
  void anUpdateWithABadReferenceLeavesNothingBehind() {
    assertRefused(() -> addReply(20, UNKNOWN, POST, -1), "No Person has id 999");
    assertRefused(() -> addReply(20, 2, -1, POST), "No Comment has id 10");
    assertRefused(() -> addReply(20, 2, -1, -1), "must have one parent");
    assertRefused(() -> addPost(20, 2, 0, List.of(TAG, UNKNOWN)), "No Tag has id 999");
    assertRefused(() -> befriend(1, 1), "their own friend");

    assertThat(call(Is4.PROCEDURE, new Is4.Parameters(20))).isEmpty();
    assertThat(call(Is7.PROCEDURE, new Is7.Parameters(POST))).isEmpty();
  }

  @Test
  void anUnknownIdFindsNothing() {
    assertThat(
            List.<List<?>>of(
                call(Ic1.PROCEDURE, new Ic1.Parameters(UNKNOWN, "Kim")),
                call(Ic2.PROCEDURE, new Ic2.Parameters(UNKNOWN, 1000)),
                call(Ic3.PROCEDURE, new Ic3.Parameters(UNKNOWN, 0, 1, "Norway", "Atlantis")),
                call(Ic4.PROCEDURE, new Ic4.Parameters(UNKNOWN, 0, 1)),
                call(Ic5.PROCEDURE, new Ic5.Parameters(UNKNOWN, 0)),
                call(Ic6.PROCEDURE, new Ic6.Parameters(UNKNOWN, "Skiing")),
                call(Ic7.PROCEDURE, new Ic7.Parameters(UNKNOWN)),
                call(Ic8.PROCEDURE, new Ic8.Parameters(UNKNOWN)),
                call(Ic9.PROCEDURE, new Ic9.Parameters(UNKNOWN, 1000)),
                call(Ic10.PROCEDURE, new Ic10.Parameters(UNKNOWN, 12)),
                call(Ic11.PROCEDURE, new Ic11.Parameters(UNKNOWN, "Norway", 2020)),
                call(Ic12.PROCEDURE, new Ic12.Parameters(UNKNOWN, "Sport")),
                call(Ic14.PROCEDURE, new Ic14.Parameters(UNKNOWN, UNKNOWN)),
                call(Is1.PROCEDURE, new Is1.Parameters(UNKNOWN)),
                call(Is2.PROCEDURE, new Is2.Parameters(UNKNOWN)),
                call(Is3.PROCEDURE, new Is3.Parameters(UNKNOWN)),
                call(Is4.PROCEDURE, new Is4.Parameters(UNKNOWN)),
                call(Is5.PROCEDURE, new Is5.Parameters(UNKNOWN)),
                call(Is6.PROCEDURE, new Is6.Parameters(UNKNOWN)),
                call(Is7.PROCEDURE, new Is7.Parameters(UNKNOWN))))
        .allMatch(List::isEmpty);
    assertThat(call(Ic13.PROCEDURE, new Ic13.Parameters(1, UNKNOWN)))
        .containsExactly(new Ic13.Row(-1));
  }

  @Test
  void namesSortByCodePoint() {
    List<String> names = List.of("Z", "a", "\uFFFD", Character.toString(0x1F600));
    for (int i = 0; i < names.size(); i++) {
      addPerson(9 - i, names.get(i), "1980-01-01");
      befriend(2, 9 - i);
    }

    assertThat(call(Ic1.PROCEDURE, new Ic1.Parameters(1, "Kim")))
        .filteredOn(row -> row.distanceFromPerson() == 2)
        .extracting(Ic1.Row::friendLastName)
        .isEqualTo(names);
  }

  @Test
  void aLikersTieGoesToTheLowestMessageId() {
    addPost(8, 1, 100, List.of());
    addPost(9, 1, 100, List.of());
    for (long post = 8; post <= POST; post++) {
      call(Ins2.PROCEDURE, new Ins2.Parameters(2, post, 500));
    }

    assertThat(call(Ic7.PROCEDURE, new Ic7.Parameters(1)))
        .extracting(Ic7.Row::messageId)
        .containsExactly(8L);
  }

  @Test
  void datesAtTheEndsOfTimeDoNotWrap() {
    assertThat(call(Ic2.PROCEDURE, new Ic2.Parameters(2, Long.MAX_VALUE))).hasSize(1);
    assertThat(call(Ic4.PROCEDURE, new Ic4.Parameters(2, 0, Integer.MAX_VALUE))).hasSize(1);
    assertThat(Dates.endOfPeriod(Long.MAX_VALUE - 1, 1)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void decembersBirthdaysRunFromThe21stThroughJanuary21st() {
    List<String> birthdays =
        List.of("1950-12-20", "1950-12-21", "1951-01-21", "1951-01-22", "1999-01-05");
    for (int i = 0; i < birthdays.size(); i++) {
      addPerson(3 + i, "Moe", birthdays.get(i));
      befriend(2, 3 + i);
    }

    assertThat(call(Ic10.PROCEDURE, new Ic10.Parameters(1, 12)))
        .extracting(Ic10.Row::personId)
        .containsExactly(4L, 5L, 7L);
    assertThatThrownBy(() -> call(Ic10.PROCEDURE, new Ic10.Parameters(1, 13)))
        .hasMessageContaining("from 1 to 12");
  }

  @Test
  void readsFollowADeleteAndTheReuseOfItsRow() {
    addReply(20, 2, POST, -1);
    addReply(21, 1, -1, 20);
    assertThat(call(Ic14.PROCEDURE, new Ic14.Parameters(1, 2)))
        .containsExactly(new Ic14.Row(List.of(1L, 2L), 1.5));

    NodeTable messages = db.schema().table("Message");
    db.update(tx -> tx.deleteNode(messages, tx.find(messages, POST)));
    addPost(30, 1, 300, List.of());

    assertThat(call(Ic14.PROCEDURE, new Ic14.Parameters(1, 2)))
        .containsExactly(new Ic14.Row(List.of(1L, 2L), 0.5));
    assertThat(call(Ic9.PROCEDURE, new Ic9.Parameters(2, 1000)))
        .extracting(Ic9.Row::messageId)
        .containsExactly(30L, 21L);
    assertThat(call(Ic4.PROCEDURE, new Ic4.Parameters(2, 0, 1))).isEmpty();
    assertThat(call(Ic8.PROCEDURE, new Ic8.Parameters(1))).isEmpty();
    assertThat(call(Is6.PROCEDURE, new Is6.Parameters(21))).isEmpty();
  }

  private static void assertRefused(ThrowingCallable update, String... message) {
    assertThatThrownBy(update)
        .isInstanceOf(ConstraintException.class)
        .hasMessageContainingAll(message);
  }

  private static int addNamed(WriteTx tx, String label, long id, String name) {
    NodeTable table = tx.schema().table(label);
    int node = tx.addNode(table, id);
    tx.set(table.property("name"), node, name);
    return node;
  }

  private void addPerson(long id, String lastName, String birthday) {
    long born = LocalDate.parse(birthday).toEpochDay() * Dates.DAY;
    call(
        Ins1.PROCEDURE,
        new Ins1.Parameters(
            id,
            "Kim",
            lastName,
            "female",
            born,
            0,
            "192.0.2.1",
            "Lynx",
            CITY,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of()));
  }

  private void befriend(long first, long second) {
    call(Ins8.PROCEDURE, new Ins8.Parameters(first, second, 0));
  }

  private void addPost(long id, long author, long date, List<Long> tags) {
    call(
        Ins6.PROCEDURE,
        new Ins6.Parameters(
            id, "", date, "192.0.2.1", "Lynx", "no", "Hei", 3, author, FORUM, COUNTRY, tags));
  }

  private void addReply(long id, long author, long toPost, long toComment) {
    call(
        Ins7.PROCEDURE,
        new Ins7.Parameters(
            id, 200, "192.0.2.1", "Lynx", "Ja", 2, author, COUNTRY, toPost, toComment, List.of()));
  }

  private <P extends Record, R extends Record> List<R> call(
      Procedure<P, R> procedure, P parameters) {
    return db.prepare(procedure).call(parameters);
  }
}
