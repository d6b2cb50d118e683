package org.kithdb.acid.isolation;

import static org.kithdb.acid.isolation.Transaction.NAME;
import static org.kithdb.acid.isolation.Transaction.NUMBER;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One step of a random transaction. It is allowed in every state, and answers with what it saw. */
record Step(Kind kind, long person, long other) {
  /** So few that most transactions conflict. */
  static final int PEOPLE = 12;

  private static final int NAMES = 3;
  private static final List<Kind> READS =
      List.of(Kind.NUMBER_OF, Kind.SCAN, Kind.SEARCH, Kind.NEIGHBOURS);

  enum Kind {
    NUMBER_OF,
    SCAN,
    SEARCH,
    NEIGHBOURS,
    /** Always changes something. */
    BUMP,
    RENAME,
    LINK,
    DELETE
  }

  static List<Step> ofReader(RandomGenerator random) {
    return Stream.generate(() -> reading(random)).limit(random.nextInt(1, 8)).toList();
  }

  static List<Step> ofWriter(RandomGenerator random) {
    // A commit that changes nothing takes no number.
    return Stream.concat(
            Stream.of(of(Kind.BUMP, random)),
            Stream.generate(() -> any(random)).limit(random.nextInt(6)))
        .toList();
  }

  /** The steps that read the whole graph. */
  static List<Step> everything() {
    return LongStream.range(0, PEOPLE)
        .boxed()
        .flatMap(
            person ->
                Stream.of(Kind.NUMBER_OF, Kind.SEARCH, Kind.NEIGHBOURS)
                    .map(kind -> new Step(kind, person, person)))
        .toList();
  }

  static Step reading(RandomGenerator random) {
    return of(READS.get(random.nextInt(READS.size())), random);
  }

  static Step any(RandomGenerator random) {
    return of(Kind.values()[random.nextInt(Kind.values().length)], random);
  }

  static Step of(Kind kind, RandomGenerator random) {
    return new Step(kind, random.nextInt(PEOPLE), random.nextInt(PEOPLE));
  }

  Object run(Transaction tx) {
    String name = "name " + other % NAMES;
    boolean present = tx.exists(person);
    return switch (kind) {
      case NUMBER_OF -> List.of(present, tx.number(person));
      case SCAN -> tx.people();
      case SEARCH -> tx.named(name);
      case NEIGHBOURS -> List.of(tx.known(person), tx.knownBy(person));
      case BUMP -> {
        boolean added = tx.add(person);
        tx.set(person, NUMBER, 31 * tx.number(person) + tx.number(other) + 1);
        yield List.of(added, tx.number(person));
      }
      case RENAME -> when(present, () -> tx.set(person, NAME, name));
      case LINK -> when(present && tx.exists(other), () -> tx.link(person, other));
      case DELETE -> when(present, () -> tx.delete(person));
    };
  }

  private static boolean when(boolean allowed, Runnable change) {
    if (allowed) {
      change.run();
    }
    return allowed;
  }
}
