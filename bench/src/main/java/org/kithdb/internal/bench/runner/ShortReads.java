package org.kithdb.internal.bench.runner;

import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.snb.interactive.Ic1;
import org.kithdb.internal.snb.interactive.Ic10;
import org.kithdb.internal.snb.interactive.Ic11;
import org.kithdb.internal.snb.interactive.Ic12;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Ic3;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Ic8;
import org.kithdb.internal.snb.interactive.Ic9;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Is7;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * The chain of short reads that follows a complex read, by the official driver's rules.
 *
 * <p>A chain alternates between a round on persons (IS1 to IS3) and one on messages (IS4 to IS7),
 * and chains take turns in which comes first. The first round is certain, and the chance of going
 * on falls by the dissipation with each. Every read uses up an id from an earlier result; when
 * there is none, the chain ends. The driver's threads share those ids, whereas here each has its
 * own.
 */
final class ShortReads {
  private static final double DISSIPATION = 0.2;
  private static final List<Operation> PERSON_ROUND =
      List.of(Operation.IS1, Operation.IS2, Operation.IS3);
  private static final List<Operation> MESSAGE_ROUND =
      List.of(Operation.IS4, Operation.IS5, Operation.IS6, Operation.IS7);

  private final SplittableRandom random;
  private final IdBuffer persons = new IdBuffer();
  private final IdBuffer messages = new IdBuffer();
  private boolean personsFirst;
  private boolean onPersons;
  private double chance;
  private int step;

  ShortReads(long seed) {
    this.random = new SplittableRandom(seed);
  }

  /** Begins the chain after a complex read that returned {@code rows}. Null if it is empty. */
  @Nullable Read first(List<? extends Record> rows) {
    personsFirst = !personsFirst;
    onPersons = personsFirst;
    chance = 1;
    step = 0;
    return next(rows);
  }

  /** The read after the one that returned {@code rows}, or null at the end of the chain. */
  @Nullable Read next(List<? extends Record> rows) {
    collectIds(rows);
    if (step == round().size()) {
      onPersons = !onPersons;
      chance -= DISSIPATION;
      step = 0;
    }
    IdBuffer ids = onPersons ? persons : messages;
    if ((step == 0 && random.nextDouble() >= chance) || ids.isEmpty()) {
      return null;
    }
    Operation read = round().get(step++);
    return new Read(read, parameters(read, ids.remove()));
  }

  private List<Operation> round() {
    return onPersons ? PERSON_ROUND : MESSAGE_ROUND;
  }

  private static Record parameters(Operation read, long id) {
    return switch (read) {
      case IS1 -> new Is1.Parameters(id);
      case IS2 -> new Is2.Parameters(id);
      case IS3 -> new Is3.Parameters(id);
      case IS4 -> new Is4.Parameters(id);
      case IS5 -> new Is5.Parameters(id);
      case IS6 -> new Is6.Parameters(id);
      case IS7 -> new Is7.Parameters(id);
      default -> throw new IllegalArgumentException(read + " is not a short read");
    };
  }

  private void collectIds(List<? extends Record> rows) {
    for (Record row : rows) {
      switch (row) {
        case Is3.Row r -> persons.add(r.personId());
        case Is2.Row r -> {
          add(r.originalPostAuthorId(), r.messageId());
          messages.add(r.originalPostId());
        }
        case Is5.Row r -> persons.add(r.personId());
        case Is6.Row r -> persons.add(r.moderatorId());
        case Is7.Row r -> add(r.replyAuthorId(), r.commentId());
        case Ic1.Row r -> persons.add(r.friendId());
        case Ic2.Row r -> add(r.personId(), r.messageId());
        case Ic3.Row r -> persons.add(r.personId());
        case Ic7.Row r -> add(r.personId(), r.messageId());
        case Ic8.Row r -> add(r.personId(), r.commentId());
        case Ic9.Row r -> add(r.personId(), r.messageId());
        case Ic10.Row r -> persons.add(r.personId());
        case Ic11.Row r -> persons.add(r.personId());
        case Ic12.Row r -> persons.add(r.personId());
        case Ic14.Row r -> r.personIdsInPath().forEach(persons::add);
        default -> {
          return;
        }
      }
    }
  }

  private void add(long person, long message) {
    persons.add(person);
    messages.add(message);
  }
}
