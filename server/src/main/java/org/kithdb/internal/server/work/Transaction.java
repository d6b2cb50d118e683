package org.kithdb.internal.server.work;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.engine.OpenWriters;
import org.kithdb.internal.replay.Answer;
import org.kithdb.internal.replay.Journal;
import org.kithdb.internal.replay.Lineage;
import org.kithdb.internal.replay.StepwiseWriter;
import org.kithdb.internal.server.spi.Limits;

/**
 * A transaction that stays open across requests: a thread that takes steps from a queue, on a
 * snapshot or through a {@link StepwiseWriter}. Every step is answered exactly once. After a
 * failure the transaction is rolled back, and each later step but a rollback gets that failure.
 */
public final class Transaction {
  private sealed interface Step {}

  private record Run<T>(Supplier<Call<T>> compiler, Reply<T> reply) implements Step {}

  private record End(boolean commits, Reply<Rows> reply) implements Step {}

  private record Abort(CallException reason) implements Step {}

  private final Dispatcher dispatcher;
  private final Watchdog watchdog;
  private final Limits limits;
  private final Access access;
  private final Activity activity;
  private final long timeoutMillis;
  private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();

  /** Whoever waits for the step that is being taken. */
  private @Nullable Reply<?> waiting;

  private long queryNumber;
  private long deadline;

  /** How much longer its reads may wait for the client without using up its time. */
  private long patience;

  private @Nullable End end;
  private @Nullable CallException outcome;

  /** The limits of what the client waits for. */
  private long currentDeadline;

  private BooleanSupplier isAbandoned = () -> false;

  /** What its steps on a snapshot have been told, and then those as a writer. */
  private final Journal journal = new Journal();

  private @Nullable Lineage lineage;
  private @Nullable StepwiseWriter writer;

  Transaction(
      Dispatcher dispatcher,
      Watchdog watchdog,
      Limits limits,
      Access access,
      Activity activity,
      long timeoutMillis,
      Reply<Rows> begun) {
    this.dispatcher = dispatcher;
    this.watchdog = watchdog;
    this.limits = limits;
    this.access = access;
    this.activity = activity;
    this.timeoutMillis = timeoutMillis;
    waiting = begun;
    patience = timeoutMillis > 0 ? 0 : Execution.PATIENCE_NANOS;
  }

  /** Runs a call after the earlier ones. */
  public <T> void submit(Call<T> call, Reply<T> reply) {
    compile(call.work().name(), () -> call, reply);
  }

  /** As {@link #submit}, for a call that takes too long to make on an event loop. */
  public <T> void compile(String name, Supplier<Call<T>> compiler, Reply<T> reply) {
    offer(new Run<>(compiler, dispatcher.observed(name, System.nanoTime(), reply)));
  }

  /** Commits or rolls back, after the earlier calls. */
  public void end(boolean commits, Reply<Rows> reply) {
    offer(
        new End(
            commits, commits ? dispatcher.observed(Work.COMMIT, System.nanoTime(), reply) : reply));
  }

  /** Rolls back after the earlier calls, unless it has been told to end. */
  public void abort(CallException reason) {
    offer(new Abort(reason));
  }

  void run(Database database) {
    CallException reason = new CallException(ErrorCode.BAD_REQUEST, "The transaction has ended.");
    try (journal) {
      activity.onTermination(() -> abort(Failures.terminated()));
      try {
        serve(database);
      } finally {
        dispatcher.activities().remove(activity);
      }
      requireNonNull(end).reply.accept(Rows.NONE, null);
    } catch (Throwable failure) {
      CallException cause = activity.explain(failure);
      dispatcher.transactionFailed(cause);
      reason = rolledBack(cause);
      if (end != null) {
        end.reply.accept(end.commits ? null : Rows.NONE, end.commits ? cause : null);
      } else if (waiting != null) {
        waiting.fail(cause);
      }
    }
    finish(reason);
  }

  /** Takes steps up to a commit, and commits. */
  private void serve(Database database) {
    dispatcher.awaitCurrent();
    OpenWriters writers = OpenWriters.of(database);
    Run<?> first;
    if (access == Access.WRITE) {
      Dispatcher.requireWritable(database);
      writers.requireWritable();
      begin();
      first = nextRun();
    } else {
      first = database.read(snapshot -> readUntilAWrite(snapshot, writers));
    }
    if (first == null) {
      return;
    }
    Run<?> run = compiled(first);
    Dispatcher.requireWritable(database);
    try (StepwiseWriter open = writers.resume(journal, requireNonNull(lineage), this::isLate)) {
      writer = open;
      for (; run != null; run = nextRun()) {
        take(compiled(run), open::run);
      }
      awaited(null);
      Dispatcher.requireWritable(database);
      open.commit();
    }
  }

  private void begin() {
    deadline = Call.deadline(System.nanoTime(), timeoutMillis, limits.transactionTime());
    @SuppressWarnings("unchecked") // The first to wait is the one that began it.
    Reply<Rows> begun = (Reply<Rows>) requireNonNull(waiting);
    begun.accept(Rows.NONE, null);
  }

  /** Returns the first call that must run as a writer, or null at a commit. */
  private @Nullable Run<?> readUntilAWrite(ReadTx snapshot, OpenWriters writers) {
    journal.startAt(snapshot.commitNumber());
    begin();
    for (Run<?> next = nextRun(); next != null; next = nextRun()) {
      boolean isFirst = lineage == null;
      Run<?> run = compiled(next);
      if (access == Access.READ) {
        read(run, snapshot);
      } else if (run.compiler.get().work().writes()
          || (isFirst && writers.isOwedTheTurn(requireNonNull(lineage)))) {
        return run;
      } else {
        take(run, step -> journal.run(step, snapshot));
      }
    }
    return null;
  }

  /** Waits for the next call, and returns null at a commit. */
  private @Nullable Run<?> nextRun() {
    waiting = null;
    activity.endQuery();
    return switch (next()) {
      case Run<?> run -> {
        waiting = run.reply;
        queryNumber = dispatcher.activities().nextNumber();
        yield run;
      }
      case Abort(CallException reason) -> throw reason;
      case End last -> {
        end = last;
        if (!last.commits) {
          throw new CallException(ErrorCode.BAD_REQUEST, "Its client asked for that.");
        }
        activity.beginCommit();
        yield null;
      }
    };
  }

  /** Makes a run's call, once, and refuses it if it is not allowed or comes too late. */
  private <T> Run<T> compiled(Run<T> run) {
    Call<T> call = run.compiler.get();
    call.authorize();
    if (call.work().writes() && access == Access.READ) {
      throw new CallException(
          ErrorCode.FORBIDDEN, "This transaction only reads. Begin one that writes.");
    }
    activity.startQuery(queryNumber, call.work().text());
    awaited(call);
    if (isLate()) {
      throw Failures.timeout();
    }
    if (lineage == null && access != Access.READ) {
      lineage = requireNonNull(call.work().script()).lineage();
    }
    return new Run<>(() -> call, run.reply);
  }

  private <T> void read(Run<T> run, ReadTx snapshot) {
    run.reply.accept(execute(run.compiler.get().work(), snapshot, null), null);
  }

  private <T> void take(Run<T> run, Function<CallStep<T>, T> taker) {
    run.reply.accept(
        taker.apply(new CallStep<>(run.compiler.get().work(), this::execute, this::repeat)), null);
  }

  /** A repeat counts against the transaction's time, and not that of the call that led to it. */
  private <T> T repeat(Work<T> work, ReadTx tx, Answer answer) {
    long left = currentDeadline - System.nanoTime();
    currentDeadline = deadline;
    T result = execute(work, tx, answer);
    long now = System.nanoTime();
    currentDeadline = now + Math.min(left, deadline - now);
    return result;
  }

  private <T> T execute(Work<T> work, ReadTx tx, @Nullable Answer answer) {
    var call = new Call<>(work, activity.caller, 0, isAbandoned);
    // A slow client earns no more time to hold the turn. The thread is its own to keep waiting.
    StepwiseWriter open = writer;
    var execution =
        new Execution(dispatcher, call, currentDeadline, open == null ? patience : 0, () -> {});
    if (answer != null) {
      execution.asStep(answer, () -> open != null && open.isAwaited());
    }
    T result = watchdog.run(call, tx, execution);
    deadline += execution.waited();
    patience -= execution.waited();
    return result;
  }

  /** Notes what the client now waits for: a call, or else the commit. */
  private void awaited(@Nullable Call<?> call) {
    long now = System.nanoTime();
    var most = Duration.ofNanos(Math.min(deadline - now, limits.queryTime().toNanos()));
    currentDeadline = Call.deadline(now, call == null ? 0 : call.timeoutMillis(), most);
    isAbandoned = call == null ? () -> false : call.within(activity).isAbandoned();
  }

  private boolean isLate() {
    return System.nanoTime() - currentDeadline > 0 || isAbandoned.getAsBoolean();
  }

  private Step next() {
    try {
      long left = deadline - System.nanoTime();
      Step step = left > 0 ? steps.poll(left, TimeUnit.NANOSECONDS) : null;
      return step != null ? step : new Abort(Failures.timeout());
    } catch (InterruptedException _) {
      return new Abort(Failures.shuttingDown());
    }
  }

  private synchronized void offer(Step step) {
    if (outcome == null) {
      steps.add(step);
    } else {
      refuse(step, outcome);
    }
  }

  private synchronized void finish(CallException reason) {
    outcome = reason;
    steps.forEach(step -> refuse(step, reason));
    steps.clear();
  }

  private static CallException rolledBack(CallException cause) {
    var failure =
        new CallException(
            cause.code(),
            "The transaction was rolled back. " + cause.getMessage(),
            cause.leader().orElse(null));
    failure.initCause(cause.getCause());
    return failure;
  }

  private static void refuse(Step step, CallException reason) {
    switch (step) {
      case Run<?> run -> run.reply.fail(reason);
      case End(boolean commits, Reply<Rows> reply) ->
          reply.accept(commits ? null : Rows.NONE, commits ? reason : null);
      case Abort _ -> {}
    }
  }
}
