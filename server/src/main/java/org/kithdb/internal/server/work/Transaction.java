package org.kithdb.internal.server.work;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.spi.Limits;

/**
 * A transaction that stays open across requests: a thread that sits inside {@link Database#read} or
 * {@link Database#write} and takes steps from a queue. Every step is answered exactly once. After a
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
  private final long timeoutMillis;
  private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();

  /** Whoever waits for the step that is being taken. */
  private @Nullable Reply<?> waiting;

  private long deadline;

  /** How much longer its reads may wait for the client without using up its time. */
  private long patience;

  private @Nullable End end;
  private @Nullable CallException outcome;

  Transaction(
      Dispatcher dispatcher,
      Watchdog watchdog,
      Limits limits,
      Access access,
      long timeoutMillis,
      Reply<Rows> begun) {
    this.dispatcher = dispatcher;
    this.watchdog = watchdog;
    this.limits = limits;
    this.access = access;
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
    offer(new End(commits, reply));
  }

  /** Rolls back after the earlier calls, unless it has been told to end. */
  public void abort(CallException reason) {
    offer(new Abort(reason));
  }

  void run(Database database) {
    CallException reason = new CallException(ErrorCode.BAD_REQUEST, "The transaction has ended.");
    try {
      if (access == Access.WRITE) {
        long limit = Call.deadline(System.nanoTime(), timeoutMillis, limits.queryTime());
        write(database, new WriteLockWaiter(limit, () -> false), this::begin);
      } else {
        Run<?> firstWrite = database.read(this::begin);
        if (firstWrite != null) {
          Call<?> call = firstWrite.compiler.get();
          write(
              database,
              new WriteLockWaiter(deadlineOf(call), call.isAbandoned()),
              tx -> {
                take(firstWrite, tx);
                serve(tx);
              });
        }
      }
      requireNonNull(end).reply.accept(Rows.NONE, null);
    } catch (Throwable failure) {
      CallException cause = Failures.explain(failure);
      reason = rolledBack(cause);
      if (end != null) {
        end.reply.accept(end.commits ? null : Rows.NONE, end.commits ? cause : null);
      } else if (waiting != null) {
        waiting.fail(cause);
      }
    }
    finish(reason);
  }

  /** If the turn comes too late, the client has its answers already, and nothing is run. */
  private void write(Database database, WriteLockWaiter turn, Consumer<WriteTx> work) {
    Dispatcher.requireWritable(database);
    Reply<?> first = requireNonNull(waiting);
    watchdog.watch(
        turn,
        () -> {
          first.fail(Failures.timeout());
          finish(rolledBack(Failures.timeout()));
        });
    try {
      database.update(
          tx -> {
            turn.take();
            work.accept(tx);
          });
    } finally {
      if (!turn.end()) {
        waiting = null;
      }
    }
  }

  private @Nullable Run<?> begin(ReadTx tx) {
    deadline = Call.deadline(System.nanoTime(), timeoutMillis, limits.transactionTime());
    @SuppressWarnings("unchecked") // The first to wait is the one that began it.
    Reply<Rows> begun = (Reply<Rows>) requireNonNull(waiting);
    begun.accept(Rows.NONE, null);
    return serve(tx);
  }

  /** Takes steps up to a commit, or up to a call that needs the writer, which it returns. */
  private @Nullable Run<?> serve(ReadTx tx) {
    while (true) {
      waiting = null;
      switch (next()) {
        case Run<?> run -> {
          Run<?> refused = take(run, tx);
          if (refused != null) {
            return refused;
          }
        }
        case Abort(CallException reason) -> throw reason;
        case End last -> {
          end = last;
          if (last.commits) {
            return null;
          }
          throw new CallException(ErrorCode.BAD_REQUEST, "Its client asked for that.");
        }
      }
    }
  }

  /** Returns the call, not yet run, if it needs the writer. */
  private <T> @Nullable Run<T> take(Run<T> run, ReadTx tx) {
    waiting = run.reply;
    Call<T> call = run.compiler.get();
    call.authorize();
    if (call.work().writes() && access == Access.READ) {
      throw new CallException(
          ErrorCode.FORBIDDEN, "This transaction only reads. Begin one that writes.");
    }
    if (call.work().writes() && !(tx instanceof WriteTx)) {
      return new Run<>(() -> call, run.reply);
    }
    if (System.nanoTime() - deadline > 0 || call.isAbandoned().getAsBoolean()) {
      throw Failures.timeout();
    }
    // A slow client earns no more time to hold the turn. The thread is its own to keep waiting.
    var execution =
        new Execution(
            dispatcher, call, deadlineOf(call), tx instanceof WriteTx ? 0 : patience, () -> {});
    T result = watchdog.run(call, tx, execution);
    deadline += execution.waited();
    patience -= execution.waited();
    run.reply.accept(result, null);
    return null;
  }

  private long deadlineOf(Call<?> call) {
    long now = System.nanoTime();
    return call.deadline(
        now, Duration.ofNanos(Math.min(deadline - now, limits.queryTime().toNanos())));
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
        new CallException(cause.code(), "The transaction was rolled back. " + cause.getMessage());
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
