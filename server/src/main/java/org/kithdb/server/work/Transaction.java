package org.kithdb.server.work;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.binding.Rows;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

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
  private final boolean writes;
  private final long timeoutMillis;
  private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();

  /** Whoever waits for the step that is being taken. */
  private @Nullable Reply<?> waiting;

  private @Nullable End end;
  private @Nullable CallException outcome;

  Transaction(
      Dispatcher dispatcher,
      Watchdog watchdog,
      Limits limits,
      boolean writes,
      long timeoutMillis,
      Reply<Rows> begun) {
    this.dispatcher = dispatcher;
    this.watchdog = watchdog;
    this.limits = limits;
    this.writes = writes;
    this.timeoutMillis = timeoutMillis;
    waiting = begun;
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
      Rows _ = writes ? database.write(this::serve) : database.read(this::serve);
      requireNonNull(end).reply.accept(Rows.NONE, null);
    } catch (Throwable failure) {
      CallException cause = Failures.explain(failure);
      reason =
          new CallException(cause.code(), "The transaction was rolled back. " + cause.getMessage());
      if (end != null) {
        end.reply.accept(end.commits ? null : Rows.NONE, end.commits ? cause : null);
      } else if (waiting != null) {
        waiting.fail(cause);
      }
    }
    finish(reason);
  }

  private Rows serve(ReadTx tx) {
    long deadline = Call.deadline(System.nanoTime(), timeoutMillis, limits.transactionTime());
    @SuppressWarnings("unchecked") // The first to wait is the one that began it.
    Reply<Rows> begun = (Reply<Rows>) requireNonNull(waiting);
    begun.accept(Rows.NONE, null);
    while (true) {
      waiting = null;
      switch (next(deadline)) {
        case Run<?> run -> take(run, tx, deadline);
        case Abort(CallException reason) -> throw reason;
        case End last -> {
          end = last;
          if (last.commits) {
            return Rows.NONE;
          }
          throw new CallException(ErrorCode.BAD_REQUEST, "Its client asked for that.");
        }
      }
    }
  }

  private <T> void take(Run<T> run, ReadTx tx, long deadline) {
    waiting = run.reply;
    Call<T> call = run.compiler.get();
    call.authorize();
    if (call.work().writes() && !writes) {
      throw new CallException(
          ErrorCode.FORBIDDEN, "This transaction only reads. Begin one that writes.");
    }
    long now = System.nanoTime();
    Duration left = Duration.ofNanos(Math.min(deadline - now, limits.queryTime().toNanos()));
    run.reply.accept(watchdog.run(call, tx, call.deadline(now, left)), null);
  }

  private Step next(long deadline) {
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

  private static void refuse(Step step, CallException reason) {
    switch (step) {
      case Run<?> run -> run.reply.fail(reason);
      case End(boolean commits, Reply<Rows> reply) ->
          reply.accept(commits ? null : Rows.NONE, commits ? reason : null);
      case Abort _ -> {}
    }
  }
}
