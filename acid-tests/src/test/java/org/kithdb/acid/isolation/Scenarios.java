package org.kithdb.acid.isolation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.acid.isolation.Transaction.ITEMS;
import static org.kithdb.acid.isolation.Transaction.NAME;
import static org.kithdb.acid.isolation.Transaction.NUMBER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** For each {@link Anomaly}, transactions that invite it and a check of what they saw or left. */
final class Scenarios {
  private static final int RING = 4;
  private static final long CLUB = 0;
  private static final String MEMBER = "member";

  private record Twice<T>(T first, T second) {
    boolean agree() {
      return first.equals(second);
    }
  }

  private record Census(int people, long names, int emails, List<Long> knownByFirst) {}

  private final Clients clients;

  Scenarios(Clients clients) {
    this.clients = clients;
  }

  void commitKeepsEveryChange() {
    addTwoPeopleWithThreeEmails();
    clients.commit(
        tx -> {
          append(tx, 1, "ada@example.net");
          tx.add(3);
          tx.link(1, 3);
        });
    assertThat(clients.read(Scenarios::census)).isEqualTo(new Census(3, 2, 4, List.of(3L)));
  }

  void rollbackKeepsNoChange() {
    addTwoPeopleWithThreeEmails();
    clients.attempt(
        tx -> {
          append(tx, 1, "ada@example.net");
          if (tx.add(2)) {
            tx.commit();
          }
        });
    assertThat(clients.read(Scenarios::census)).isEqualTo(new Census(2, 2, 3, List.of()));
  }

  void writersAreInOneOrderEverywhere() {
    int writers = 200;
    addPeople(2, 0);
    clients.commit(tx -> tx.link(1, 2));
    clients.race(
        writers,
        (tx, number) -> {
          append(tx, oneOfTwo(number), number);
          clients.pause();
          tx.setOnEdge(1, 2, ITEMS, with(tx.getOnEdge(1, 2, ITEMS), number));
          append(tx, oneOfTwo(number + 1), number);
          tx.commit();
        });
    List<Object> onEdge = clients.read(tx -> items(tx.getOnEdge(1, 2, ITEMS)));
    assertThat(onEdge)
        .hasSize(writers)
        .doesNotHaveDuplicates()
        .isEqualTo(clients.read(tx -> items(tx.get(1, ITEMS))))
        .isEqualTo(clients.read(tx -> items(tx.get(2, ITEMS))));
  }

  void abortedValueIsNeverSeen() {
    addPeople(1, 1);
    List<Long> seen =
        clients.race(
            20,
            (tx, _) -> {
              tx.set(1, NUMBER, 2L);
              clients.pause();
            },
            tx -> tx.number(1));
    assertThat(seen).containsOnly(1L);
  }

  void overwrittenValueIsNeverSeen() {
    addPeople(1, 1);
    List<Long> seen =
        clients.race(
            20,
            (tx, number) -> {
              tx.set(1, NUMBER, 2 * number);
              clients.pause();
              tx.set(1, NUMBER, 2 * number + 1);
              tx.commit();
            },
            tx -> tx.number(1));
    assertThat(seen).allMatch(value -> value % 2 == 1);
  }

  void noTwoWritersSeeEachOther() {
    LongPredicate aborts = number -> number % 10 == 3;
    Map<Long, Long> saw = new ConcurrentHashMap<>();
    addPeople(2, 0);
    clients.race(
        100,
        (tx, number) -> {
          tx.set(oneOfTwo(number), NUMBER, number);
          clients.pause();
          saw.put(number, tx.number(oneOfTwo(number + 1)));
          if (!aborts.test(number)) {
            tx.commit();
          }
        });
    assertThat(saw).hasSize(100);

    saw.forEach(
        (writer, other) -> {
          assertThat(saw.get(other)).as("what %d saw", other).isNotEqualTo(writer);
          assertThat(aborts.test(other)).as("%d saw %d, which aborted", writer, other).isFalse();
        });
  }

  void valueReadsTheSameTwice() {
    addPeople(1, 1);
    assertThat(readTwice(20, (tx, _) -> increment(tx, 1), tx -> tx.number(1)))
        .allMatch(Twice::agree);
  }

  void edgesCountTheSameTwice() {
    addPeople(2, 0);
    assertThat(readTwice(20, (tx, _) -> tx.link(1, 2), tx -> tx.knownBy(2).size()))
        .allMatch(Twice::agree);
    assertThat(clients.<List<Long>>read(tx -> tx.knownBy(2))).hasSize(20);
  }

  void commitOnceSeenStaysSeen() {
    assertThat(walkRingTwice(100))
        .allMatch(walks -> Collections.max(walks.first) <= Collections.min(walks.second));
  }

  void commitIsSeenWholeOrNotAtAll() {
    assertThat(walkRingTwice(10))
        .allMatch(walks -> walks.agree() && walks.first.stream().distinct().count() == 1);
  }

  void everyIncrementCounts() {
    int writers = 200;
    addPeople(1, 0);
    clients.race(
        writers,
        (tx, number) -> {
          long friends = tx.number(1);
          clients.pause();
          tx.add(1 + number);
          tx.link(1, 1 + number);
          tx.set(1, NUMBER, friends + 1);
          tx.commit();
        });
    assertThat(clients.<List<Long>>read(tx -> tx.known(1))).hasSize(writers);
    assertThat(clients.<Long>read(tx -> tx.number(1))).isEqualTo(writers);
  }

  /** Each pair holds 150, and so can afford one withdrawal of 100, from either side. */
  void ruleOverTwoValuesHolds() {
    int pairs = 10;
    addPeople(2 * pairs, 70);
    clients.commit(
        tx -> LongStream.rangeClosed(1, pairs).forEach(pair -> tx.set(2 * pair, NUMBER, 80L)));
    clients.race(
        50,
        (tx, number) -> {
          long pair = 1 + number / 2 % pairs;
          if (sumOfPair(tx, pair) >= 100) {
            clients.pause();
            long side = 2 * pair - number % 2;
            tx.set(side, NUMBER, tx.number(side) - 100);
          }
          tx.commit();
        });
    List<Long> sums =
        clients.read(
            tx -> LongStream.rangeClosed(1, pairs).mapToObj(pair -> sumOfPair(tx, pair)).toList());
    assertThat(sums).containsOnly(50L);
  }

  /** Members join and leave while readers look for them twice. */
  void searchRepeats(Function<Transaction, List<Long>> members) {
    clients.commit(tx -> tx.add(CLUB));
    ObjLongConsumer<Transaction> writer =
        (tx, number) -> {
          if (number % 2 == 0) {
            members.apply(tx).stream().limit(1).forEach(tx::delete);
          }
          join(tx, number);
        };
    assertThat(readTwice(20, writer, members)).allMatch(Twice::agree);
  }

  /** Each writer joins only if its search finds room. No two of them write the same thing. */
  void quotaHolds(Function<Transaction, List<Long>> members) {
    int places = 3;
    clients.commit(tx -> tx.add(CLUB));
    clients.race(
        20,
        (tx, number) -> {
          if (members.apply(tx).size() < places) {
            clients.pause();
            join(tx, number);
          }
          tx.commit();
        });
    assertThat(clients.read(members)).hasSize(places);
  }

  /** Each writer adds the same person unless they are there, and is told whether it did. */
  void oneOfManyMergesCreates() {
    var creators = new AtomicInteger();
    addPeople(1, 0);
    clients.race(
        20,
        (tx, _) -> {
          boolean created = tx.add(2);
          clients.pause();
          tx.commit();
          creators.addAndGet(created ? 1 : 0);
        });
    assertThat(creators).hasValue(1);
    assertThat(clients.read(Transaction::people)).containsExactly(1L, 2L);
  }

  /** One of two writers adds an edge from 1 to 2, and the other deletes 2. */
  void noEdgeOutlivesItsNode(long linker) {
    addPeople(2, 0);
    clients.race(
        2,
        (tx, number) -> {
          if (number != linker) {
            tx.delete(2);
          } else if (tx.exists(2)) {
            tx.link(1, 2);
          }
          clients.pause();
          tx.commit();
        });
    // Whoever takes the deleted person's place must not inherit the edge.
    clients.commit(tx -> tx.add(3));
    List<List<Long>> state =
        clients.read(tx -> List.of(tx.people(), tx.known(1), tx.knownBy(2), tx.knownBy(3)));
    assertThat(state).isEqualTo(List.of(List.of(1L, 3L), List.of(), List.of(), List.of()));
  }

  static List<Long> byScan(Transaction tx) {
    return tx.people().stream().filter(person -> person != CLUB).toList();
  }

  static List<Long> byIndex(Transaction tx) {
    return tx.named(MEMBER);
  }

  static List<Long> byAdjacency(Transaction tx) {
    return tx.known(CLUB);
  }

  private static void join(Transaction tx, long person) {
    tx.add(person);
    tx.set(person, NAME, MEMBER);
    tx.link(CLUB, person);
  }

  private <T> List<Twice<T>> readTwice(
      int writers, ObjLongConsumer<Transaction> change, Function<Transaction, T> read) {
    return clients.race(
        writers,
        (tx, number) -> {
          change.accept(tx, number);
          clients.pause();
          tx.commit();
        },
        tx -> {
          T first = read.apply(tx);
          clients.pause();
          return new Twice<>(first, read.apply(tx));
        });
  }

  /** Each writer increments everyone in a ring, while readers go round it twice. */
  private List<Twice<List<Long>>> walkRingTwice(int writers) {
    addPeople(RING, 0);
    clients.commit(tx -> tx.people().forEach(person -> tx.link(person, 1 + person % RING)));
    return readTwice(
        writers,
        (tx, _) -> {
          for (long person : ring(tx)) {
            increment(tx, person);
            if (person % 2 == 1) {
              clients.pause();
            }
          }
        },
        tx -> ring(tx).stream().map(tx::number).toList());
  }

  private static List<Long> ring(Transaction tx) {
    return LongStream.iterate(1, person -> tx.known(person).getFirst())
        .limit(RING)
        .boxed()
        .toList();
  }

  private void addPeople(int count, long number) {
    clients.commit(
        tx -> {
          for (long person = 1; person <= count; person++) {
            tx.add(person);
            tx.set(person, NUMBER, number);
          }
        });
  }

  private void addTwoPeopleWithThreeEmails() {
    clients.commit(
        tx -> {
          tx.add(1);
          tx.set(1, NAME, "Ada");
          tx.set(1, ITEMS, List.of("ada@example.org"));
          tx.add(2);
          tx.set(2, NAME, "Bo");
          tx.set(2, ITEMS, List.of("bo@example.org", "bo@example.net"));
          // Not in the census, which a torn commit must leave right until the scenario's own.
          tx.set(2, NUMBER, 0L);
        });
  }

  private static Census census(Transaction tx) {
    List<Long> people = tx.people();
    return new Census(
        people.size(),
        people.stream().map(person -> tx.get(person, NAME)).filter(Objects::nonNull).count(),
        people.stream().mapToInt(person -> items(tx.get(person, ITEMS)).size()).sum(),
        tx.known(1));
  }

  private static long oneOfTwo(long number) {
    return 1 + number % 2;
  }

  private static long sumOfPair(Transaction tx, long pair) {
    return tx.number(2 * pair - 1) + tx.number(2 * pair);
  }

  private static void increment(Transaction tx, long person) {
    tx.set(person, NUMBER, tx.number(person) + 1);
  }

  private static void append(Transaction tx, long person, Object item) {
    tx.set(person, ITEMS, with(tx.get(person, ITEMS), item));
  }

  private static List<Object> with(@Nullable Object list, Object item) {
    var longer = new ArrayList<>(items(list));
    longer.add(item);
    return longer;
  }

  private static List<Object> items(@Nullable Object list) {
    return list == null ? List.of() : List.copyOf((List<?>) list);
  }
}
