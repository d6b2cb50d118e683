package org.kithdb.acid.isolation;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.acid.isolation.History.Entry;
import org.kithdb.error.ConflictException;

/** Runs random transactions of every form that a database offers, and writes their history. */
final class Recorder {
  private enum Form {
    READ,
    OPEN_READ,
    WRITE,
    ASYNC_WRITE,
    OPEN_WRITE
  }

  private static final class Abort extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final KithGraph graph;
  private final Database db;
  private final Pace pace = new Pace.Free();
  private final AtomicLong clock = new AtomicLong();
  private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();

  Recorder(KithGraph graph) {
    this.graph = graph;
    db = graph.db;
  }

  /** The seed fixes each thread's transactions. The last entry is a reader of the whole graph. */
  History record(long seed, int threads, int transactionsEach) {
    long base = db.read(ReadTx::commitNumber);
    pace.run(
        new SplittableRandom(seed)
            .splits(threads)
            .<Runnable>map(random -> () -> client(random, transactionsEach))
            .toList());
    var audit = new Attempt(Step.everything(), false);
    db.read(audit::read);
    audit.end();
    return new History(base, List.copyOf(entries));
  }

  private void client(RandomGenerator random, int transactions) {
    var pending = new ArrayList<CompletableFuture<?>>();
    for (int i = 0; i < transactions; i++) {
      switch (Form.values()[random.nextInt(Form.values().length)]) {
        case READ -> {
          Attempt attempt = reader(random);
          db.read(attempt::read);
          attempt.end();
        }
        case OPEN_READ -> readWhileOthersCommit(reader(random));
        case WRITE -> write(writer(random));
        case ASYNC_WRITE -> pending.add(writeAsync(writer(random)));
        case OPEN_WRITE -> writeOpen(writer(random));
      }
      if (random.nextInt(200) == 0) {
        db.checkpoint();
      }
    }
    pending.forEach(CompletableFuture::join);
  }

  private Attempt reader(RandomGenerator random) {
    return new Attempt(Step.ofReader(random), false);
  }

  private Attempt writer(RandomGenerator random) {
    return new Attempt(Step.ofWriter(random), random.nextInt(4) > 0);
  }

  private void readWhileOthersCommit(Attempt attempt) {
    try (OpenReadTx tx = db.beginRead()) {
      attempt.run(tx, tx.commitNumber(), pace::pause);
    }
    attempt.end();
  }

  private void write(Attempt attempt) {
    try {
      db.write(attempt::writeOrThrow);
    } catch (Abort expected) {
      // Recorded like any other.
    }
    attempt.end();
  }

  private CompletableFuture<?> writeAsync(Attempt attempt) {
    return db.writeAsync(attempt::writeOrThrow)
        .handle(
            (_, failure) -> {
              if (attempt.commits ? failure != null : !(failure instanceof Abort)) {
                throw new IllegalStateException("The future has the wrong outcome.", failure);
              }
              attempt.end();
              return attempt;
            });
  }

  private void writeOpen(Attempt attempt) {
    try (OpenWriteTx tx = db.beginWrite()) {
      attempt.run(tx, 0, pace::pause);
      // Only now, since a writer that has told its number keeps the turn.
      attempt.saw = tx.commitNumber() - 1;
      if (attempt.commits) {
        tx.commit();
      }
    } catch (ConflictException lost) {
      writeOpen(attempt);
      return;
    }
    attempt.end();
  }

  /** A transaction from just before it is asked for until its outcome is known. */
  private final class Attempt {
    private final long began = clock.incrementAndGet();
    private final List<Step> steps;
    private final boolean commits;
    private final List<Object> answers = new ArrayList<>();
    private long saw;

    Attempt(List<Step> steps, boolean commits) {
      this.steps = steps;
      this.commits = commits;
    }

    Attempt read(ReadTx tx) {
      run(tx, tx.commitNumber(), () -> {});
      return this;
    }

    Attempt writeOrThrow(WriteTx tx) {
      run(tx, tx.commitNumber() - 1, () -> {});
      if (!commits) {
        throw new Abort();
      }
      return this;
    }

    void run(ReadTx tx, long commitSeen, Runnable beforeEachStep) {
      saw = commitSeen;
      answers.clear();
      for (Step step : steps) {
        beforeEachStep.run();
        answers.add(step.run(graph.view(tx)));
      }
    }

    void end() {
      entries.add(new Entry(saw, commits, began, clock.incrementAndGet(), steps, answers));
    }
  }
}
