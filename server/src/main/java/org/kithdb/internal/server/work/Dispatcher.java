package org.kithdb.internal.server.work;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.cypher.Transactions;
import org.kithdb.error.CancelledException;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.auth.Roles;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.server.Role;

/** Gives each call to the thread that suits it. No method blocks, but {@link #close}. */
public final class Dispatcher implements AutoCloseable {
  /** Told of every call that has ended, on the thread that ended it. */
  public interface Observer {
    /** {@code failure} is null for a success. */
    void ended(String name, long nanos, @Nullable ErrorCode failure);
  }

  /** The longest that a read may hold an event loop, before it starts again on a worker. */
  private static final long INLINE_NANOS = 10_000_000;

  /** How long a server that is shutting down goes on waiting for clients to take their rows. */
  private static final long FAREWELL_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final Execution.Host EVENT_LOOP =
      () -> {
        throw new CancelledException("An event loop cannot wait for a client.");
      };

  private static final Execution.Host WRITER =
      () -> {
        throw new IllegalStateException("The writing thread cannot wait for a client.");
      };

  private final Database database;
  private final @Nullable Cluster cluster;
  private final Limits limits;
  private final Watchdog watchdog = new Watchdog();
  private final Activities activities = new Activities();
  private final Workers workers =
      new Workers(Runtime.getRuntime().availableProcessors(), threads("kith-worker-"));
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads("kith-writer-"));
  private final ExecutorService transactionThreads =
      Executors.newCachedThreadPool(threads("kith-transaction-"));
  private final Set<Transaction> transactions = ConcurrentHashMap.newKeySet();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicInteger streams = new AtomicInteger();
  private final AtomicInteger urgentReads = new AtomicInteger();
  private final LongAdder conflicts = new LongAdder();
  private volatile Observer observer = (_, _, _) -> {};
  private volatile boolean closing;
  private volatile long closingSince;

  /** Starts the threads. */
  public Dispatcher(Database database, Limits limits) {
    this.database = database;
    cluster = Cluster.of(database);
    this.limits = limits;
  }

  /** Replaces the observer. */
  public void observe(Observer next) {
    observer = next;
  }

  /** The calls that run or wait, outside open transactions. */
  public int inFlight() {
    return inFlight.get();
  }

  /** The reads that stream their rows, outside open transactions. */
  public int streams() {
    return streams.get();
  }

  /** The transactions that have been rolled back because they lost a conflict. */
  public long conflicts() {
    return conflicts.sum();
  }

  void transactionFailed(CallException cause) {
    if (cause.code() == ErrorCode.CONFLICT) {
      conflicts.increment();
    }
  }

  /** The transactions that are open. */
  public int openTransactions() {
    return transactions.size();
  }

  /**
   * Runs a call as one transaction, and hands its outcome to {@code reply} exactly once, perhaps
   * before returning. The reply must not block.
   */
  public <T> void submit(Call<T> call, Reply<T> reply) {
    long start = System.nanoTime();
    Reply<T> counted = counted(call.work().name(), start, reply);
    try {
      admitCall();
      call.authorize();
    } catch (CallException refusal) {
      counted.fail(refusal);
      return;
    }
    long deadline = call.deadline(start, limits.queryTime());
    if (cluster != null || !suitsEventLoop(call.work()) || !readOnLoop(call, deadline, counted)) {
      handOff(call, deadline, counted, workers::execute);
    }
  }

  /** As {@link #submit}, on a thread of its own. */
  public synchronized <T> void submitJob(Job<T> job, Reply<T> reply) {
    long start = System.nanoTime();
    Reply<T> counted = counted(job.name(), start, reply);
    try {
      admitCall();
      Roles.require(job.caller().login().role(), Role.WRITER);
      requireWritable(database);
    } catch (CallException refusal) {
      counted.fail(refusal);
      return;
    }
    Activity activity = activities.add(job.caller());
    activity.startQuery(activity.number, job.text());
    long deadline = Call.deadline(start, 0, limits.queryTime());
    var _ =
        CompletableFuture.supplyAsync(
                () -> {
                  awaitCurrent();
                  return job.run(activity, deadline);
                },
                transactionThreads)
            .whenComplete(
                (result, failure) -> {
                  activities.remove(activity);
                  counted.accept(result, failure == null ? null : activity.explain(failure));
                });
  }

  /** As {@link #submit}, for a call that takes too long to make on an event loop. */
  public <T> void compile(String name, Supplier<Call<T>> compiler, Reply<T> reply) {
    long start = System.nanoTime();
    Reply<T> counted = counted(name, start, reply);
    try {
      admitCall();
    } catch (CallException refusal) {
      counted.fail(refusal);
      return;
    }
    workers.execute(
        () -> {
          Call<T> call;
          try {
            call = compiler.get();
            call.authorize();
          } catch (Throwable failure) {
            counted.fail(failure);
            return;
          }
          handOff(call, call.deadline(start, limits.queryTime()), counted, Runnable::run);
        });
  }

  /**
   * Opens a transaction, and tells {@code begun} once it can take calls.
   *
   * @param timeoutMillis the caller's own time limit, or 0
   * @throws CallException if it is refused at once
   */
  public synchronized Transaction begin(
      Access access, Caller caller, long timeoutMillis, Reply<Rows> begun) {
    Roles.require(caller.login().role(), access == Access.READ ? Role.READER : Role.WRITER);
    admit(transactions.size() + 1, limits.transactions(), "open transactions");
    var transaction =
        new Transaction(
            this, watchdog, limits, access, activities.add(caller), timeoutMillis, begun);
    transactions.add(transaction);
    transactionThreads.execute(
        () -> {
          try {
            transaction.run(database);
          } finally {
            transactions.remove(transaction);
          }
        });
    return transaction;
  }

  /** Refuses new calls, and returns when all that were accepted have been answered. */
  @Override
  public void close() {
    synchronized (this) {
      closingSince = System.nanoTime();
      closing = true;
    }
    transactions.forEach(transaction -> transaction.abort(Failures.shuttingDown()));
    transactionThreads.close();
    while (inFlight.get() > 0) {
      LockSupport.parkNanos(1_000_000);
    }
    workers.close();
    writer.close();
    watchdog.close();
  }

  /** In a cluster, waits until this member has all that was acknowledged so far, or throws. */
  public void awaitCurrent() {
    if (cluster != null) {
      var _ = cluster.current().join();
    }
  }

  Activities activities() {
    return activities;
  }

  /** Throws once a shutdown has waited long enough for slow clients. */
  void requireStreamsWelcome() {
    if (closing && System.nanoTime() - closingSince > FAREWELL_NANOS) {
      throw Failures.shuttingDown();
    }
  }

  <T> Reply<T> observed(String name, long start, Reply<T> reply) {
    return (result, failure) -> {
      observer.ended(name, System.nanoTime() - start, failure == null ? null : failure.code());
      reply.accept(result, failure);
    };
  }

  private <T> Reply<T> counted(String name, long start, Reply<T> reply) {
    Reply<T> observed = observed(name, start, reply);
    return (result, failure) -> {
      try {
        observed.accept(result, failure);
      } finally {
        inFlight.decrementAndGet();
      }
    };
  }

  /** Counts it even if it is refused, since the reply that refuses it is {@link #counted} too. */
  private void admitCall() {
    admit(inFlight.incrementAndGet(), limits.callsInFlight(), "calls in flight");
  }

  private void admit(int count, int most, String what) {
    if (closing) {
      throw Failures.shuttingDown();
    }
    if (count > most) {
      throw overloaded(most, what);
    }
  }

  private static CallException overloaded(int most, String what) {
    return new CallException(
        ErrorCode.OVERLOADED,
        "The server has reached its limit of %s %s. Try again later.".formatted(most, what));
  }

  private static boolean suitsEventLoop(Work<?> work) {
    return !work.writes() && !work.urgent() && work.latency().isShort();
  }

  /** Runs a call off the event loops, and lists it until it is answered. */
  private <T> void handOff(Call<T> given, long deadline, Reply<T> reply, Executor onWorker) {
    Activity activity = activities.add(given);
    Call<T> call = given.within(activity);
    Reply<T> unlisting =
        (result, failure) -> {
          activities.remove(activity);
          reply.accept(result, failure);
        };
    if (cluster == null || call.work().urgent()) {
      start(call, activity, deadline, unlisting, onWorker);
      return;
    }
    long term = cluster.leadingTerm();
    if (term > 0 && call.work().writes() && call.work().batches() == null) {
      var write = new LeaderWrite<>(cluster, term, explaining(activity, unlisting));
      queueWrite(call, activity, deadline, write, () -> write.beforeCommit(database));
      return;
    }
    cluster.whenCurrent(
        failure -> {
          if (failure == null) {
            start(call, activity, deadline, unlisting, workers::execute);
          } else {
            unlisting.fail(failure);
          }
        });
  }

  private <T> void start(
      Call<T> call, Activity activity, long deadline, Reply<T> reply, Executor onWorker) {
    Function<Transactions, Work<T>> batches = call.work().batches();
    if (batches != null) {
      runBatches(call, activity, batches, reply);
      return;
    }
    Reply<T> explaining = explaining(activity, reply);
    if (call.work().writes()) {
      queueWrite(call, activity, deadline, explaining, () -> {});
    } else if (call.work().urgent()) {
      readUrgently(call, activity, deadline, explaining);
    } else {
      onWorker.execute(() -> readOnWorker(call, activity, deadline, explaining));
    }
  }

  /** It has a thread of its own and is never started again, so no other call can hold it up. */
  private synchronized <T> void readUrgently(
      Call<T> call, Activity activity, long deadline, Reply<T> reply) {
    try {
      admit(
          urgentReads.incrementAndGet(),
          limits.transactions(),
          "statements that show or terminate transactions");
    } catch (CallException refusal) {
      urgentReads.decrementAndGet();
      reply.fail(refusal);
      return;
    }
    activity.setBlocked(false);
    transactionThreads.execute(
        () -> {
          try {
            var _ = read(call, new Execution(this, call, deadline, 0, () -> {}), reply);
          } finally {
            urgentReads.decrementAndGet();
          }
        });
  }

  private <T> boolean readOnLoop(Call<T> call, long deadline, Reply<T> reply) {
    var execution = new Execution(this, call, deadline, 0, EVENT_LOOP).sliced(INLINE_NANOS);
    return execution.isRestartable() && read(call, execution, reply);
  }

  private <T> void readOnWorker(Call<T> call, Activity activity, long deadline, Reply<T> reply) {
    Workers.Read read =
        slice -> {
          if (!isWanted(call, deadline)) {
            reply.fail(Failures.timeout());
            return true;
          }
          activity.setBlocked(false);
          try (var worker = new Worker(slice)) {
            var execution = new Execution(this, call, deadline, Execution.PATIENCE_NANOS, worker);
            return read(call, execution.sliced(slice), reply);
          } finally {
            activity.setBlocked(true);
          }
        };
    activity.onTermination(() -> workers.wake(read));
    workers.runHere(read);
  }

  /** Returns false, with no reply, if a read that has only a slice of its time must start again. */
  private <T> boolean read(Call<T> call, Execution execution, Reply<T> reply) {
    long start = System.nanoTime();
    T result;
    try {
      result = database.read(tx -> watchdog.run(call, tx, execution));
    } catch (CancelledException cancelled) {
      call.work().latency().recordOverrun();
      if (execution.isRestartable() && !call.isAbandoned().getAsBoolean()) {
        return false;
      }
      reply.fail(cancelled);
      return true;
    } catch (Throwable failure) {
      reply.fail(failure);
      return true;
    }
    call.work().latency().record(System.nanoTime() - start);
    reply.accept(result, null);
    return true;
  }

  /** It has a thread of its own, so that other writes get their turns between its batches. */
  private synchronized <T> void runBatches(
      Call<T> call, Activity activity, Function<Transactions, Work<T>> batches, Reply<T> reply) {
    try {
      admit(
          streams.incrementAndGet(),
          limits.transactions(),
          "statements that stream or commit in batches");
    } catch (CallException refusal) {
      streams.decrementAndGet();
      reply.fail(refusal);
      return;
    }
    activity.setBlocked(false);
    var own =
        new BatchTransactions(call, activity, database, this, watchdog, limits, new AtomicLong());
    var _ =
        CompletableFuture.supplyAsync(() -> own.run(batches), transactionThreads)
            .whenComplete(
                (result, failure) -> {
                  streams.decrementAndGet();
                  reply.complete(result, failure);
                });
  }

  private static <T> Reply<T> explaining(Activity activity, Reply<T> reply) {
    return (result, failure) ->
        reply.accept(result, failure == null ? null : activity.explain(failure));
  }

  private <T> void queueWrite(
      Call<T> call, Activity activity, long deadline, Reply<T> reply, Runnable beforeCommit) {
    var turn = new WriteLockWaiter(deadline, call.isAbandoned());
    Reply<T> unlessRefused =
        (result, failure) -> {
          if (turn.end()) {
            reply.accept(result, failure);
          }
        };
    Runnable task = () -> write(call, activity, deadline, turn, unlessRefused, beforeCommit);
    writer.execute(task);
    watchdog.watch(
        turn,
        () -> {
          // It no longer counts as in flight, so it must not hold memory either.
          writer.remove(task);
          reply.fail(Failures.timeout());
        });
  }

  private <T> void write(
      Call<T> call,
      Activity activity,
      long deadline,
      WriteLockWaiter turn,
      Reply<T> reply,
      Runnable beforeCommit) {
    try {
      requireWritable(database);
      var _ =
          database
              .writeAsync(
                  tx -> {
                    turn.take();
                    requireWanted(call, deadline);
                    activity.setBlocked(false);
                    T result =
                        watchdog.run(call, tx, new Execution(this, call, deadline, 0, WRITER));
                    activity.beginCommit();
                    beforeCommit.run();
                    return result;
                  })
              .whenComplete(reply::complete);
    } catch (Throwable failure) {
      reply.fail(failure);
    }
  }

  /** The engine's own refusal could not be told from a commit whose outcome is unknown. */
  static void requireWritable(Database database) {
    // A member's own refusal says more, such as that it has lost the lead.
    if (database.writeFailure().isPresent()) {
      Cluster cluster = Cluster.of(database);
      if (cluster != null) {
        cluster.admitWrite(cluster.leadingTerm() > 0);
      }
      throw Failures.readOnly();
    }
  }

  private static void requireWanted(Call<?> call, long deadline) {
    if (!isWanted(call, deadline)) {
      throw Failures.timeout();
    }
  }

  private static boolean isWanted(Call<?> call, long deadline) {
    return System.nanoTime() - deadline <= 0 && !call.isAbandoned().getAsBoolean();
  }

  private static ThreadFactory threads(String prefix) {
    return Thread.ofPlatform().name(prefix, 1).daemon().factory();
  }

  /** The worker of one try at a read, which leaves the pool if the read streams. */
  private final class Worker implements Execution.Host, AutoCloseable {
    private final long slice;
    private boolean detached;

    Worker(long slice) {
      this.slice = slice;
    }

    @Override
    public void allowWaiting() {
      if (streams.incrementAndGet() > limits.transactions()) {
        streams.decrementAndGet();
        throw overloaded(limits.transactions(), "results that stream");
      }
      workers.detach(slice);
      detached = true;
    }

    @Override
    public void close() {
      if (detached) {
        workers.attach(slice);
        streams.decrementAndGet();
      }
    }
  }
}
