package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 9: the persons whose threads grew the most in a period.
 *
 * <p>Scans the period's part of the timeline, and credits each message to the author of its root if
 * that is of the period too.
 */
public final class Bi9 {
  /** The period, from the start of one day to the start of another, both included. */
  public record Parameters(LocalDate startDate, LocalDate endDate) {}

  /** A person, the threads that they began in the period, and its messages in those threads. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      int threadCount,
      int messageCount) {}

  /** The read, as {@code bi9}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi9",
          "The persons whose threads grew the most in a period",
          Parameters.class,
          Row.class,
          schema -> new Bi9(schema)::run);

  private static final int LIMIT = 100;

  private final Messages messages;
  private final Persons persons;
  private final Timeline timeline;

  private Bi9(Schema schema) {
    messages = new Messages(schema);
    persons = new Persons(schema);
    timeline = new Timeline(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    long start = Timeline.startOf(parameters.startDate());
    long end = Dates.justAfter(Timeline.startOf(parameters.endDate()));
    KeySlices period = timeline.between(tx, start, end);
    List<Counter> parts = tx.scan(period.count(), view -> new Counter(view, period, start, end));
    Counter sum = parts.getFirst();
    parts.stream().skip(1).forEach(sum::addAll);
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < sum.posts.size(); i++) {
      int person = sum.posts.row(i);
      int total = sum.posts.count(person) + sum.replies.count(person);
      if (top.admits(total)) {
        top.offer(total, persons.id(tx, person), person);
      }
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int person = top.row(rank);
      rows.add(
          new Row(
              top.tie(rank),
              persons.firstName(tx, person),
              persons.lastName(tx, person),
              sum.posts.count(person),
              (int) top.score(rank)));
    }
    return rows;
  }

  /** The posts of the period and the replies beneath them, by the post's author. */
  private final class Counter implements ScanWorker {
    private final ReadTx view;
    private final ScanWorker slices;
    private final long start;
    private final long end;
    private final Tally posts;
    private final Tally replies;
    private final RecentRoots initiators;
    private final IntUnaryOperator initiatorOf = this::initiatorInPeriod;
    private int[] postsAt = {};
    private int[] replyRoots = {};

    Counter(ReadTx view, KeySlices period, long start, long end) {
      this.view = view;
      this.start = start;
      this.end = end;
      posts = Tally.borrow(view, persons.table);
      replies = Tally.borrow(view, persons.table);
      initiators = RecentRoots.borrow(view);
      slices = period.worker(view, this::count);
    }

    @Override
    public void visit(int from, int to) {
      slices.visit(from, to);
    }

    /**
     * Sorts the run into posts and replies first, since a branch on that is wrong half the time.
     */
    private void count(EdgeCursor run, int size) {
      if (postsAt.length < size) {
        postsAt = new int[size];
        replyRoots = new int[size];
      }
      int postCount = 0;
      for (int i = 0; i < size; i++) {
        int root = run.intField(timeline.root, i);
        postsAt[postCount] = i;
        replyRoots[i - postCount] = root;
        postCount += 1 + (-(root ^ run.neighbour(i)) >> 31);
      }
      for (int i = 0; i < postCount; i++) {
        int author = run.intField(timeline.author, postsAt[i]);
        initiators.put(run.neighbour(postsAt[i]), author);
        posts.add(author, 1);
      }
      for (int i = 0; i < size - postCount; i++) {
        int initiator = initiators.get(replyRoots[i], initiatorOf);
        if (initiator != ReadTx.NONE) {
          replies.add(initiator, 1);
        }
      }
    }

    private int initiatorInPeriod(int root) {
      long date = messages.date(view, root);
      return date >= start && date < end ? messages.author(view, root) : ReadTx.NONE;
    }

    void addAll(Counter other) {
      posts.addAll(other.posts);
      replies.addAll(other.replies);
    }
  }
}
