package org.kithdb.internal.server.work;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.client.CallException;
import org.kithdb.cypher.Transactions;
import org.kithdb.internal.server.spi.Limits;

/** The transactions of a call that commits in batches. Each has a call's time limit to itself. */
record BatchTransactions(
    Call<?> call,
    Activity activity,
    Database database,
    Dispatcher dispatcher,
    Watchdog watchdog,
    Limits limits,
    AtomicLong commits)
    implements Transactions {
  private static final String COMMITTED = "Earlier batches were committed, and stay";

  @Override
  public <T> T read(Function<ReadTx, T> work) {
    return database.read(tx -> watched(tx, part((_, _) -> work.apply(tx))));
  }

  @Override
  public <T> T write(Function<WriteTx, T> work) {
    Dispatcher.requireWritable(database);
    T result = database.write(tx -> watched(tx, part((_, _) -> work.apply(tx))));
    commits.incrementAndGet();
    return result;
  }

  /** Runs the batches, and then the work that encodes their result. */
  <T> T run(Function<Transactions, Work<T>> batches) {
    try {
      Work<T> encoding = batches.apply(this);
      return database.read(tx -> watched(tx, encoding));
    } catch (RuntimeException | Error failure) {
      throw afterCommits(activity.explain(failure));
    }
  }

  /** A client that believed that nothing had changed would send the statement again. */
  private CallException afterCommits(CallException failure) {
    String message = String.valueOf(failure.getMessage());
    if (commits.get() == 0 || message.contains(COMMITTED)) {
      return failure;
    }
    String corrected = message.replaceAll("(?i)[,;]? (and |so )?nothing was changed\\.?", "");
    var explained =
        new CallException(
            failure.code(), "%s\n%s: %,d.".formatted(corrected, COMMITTED, commits.get()));
    explained.initCause(failure.getCause());
    return explained;
  }

  private <T> Work<T> part(BiFunction<ReadTx, Execution, T> body) {
    return new Work<>(call.work().name(), false, call.work().latency(), body);
  }

  private <T> T watched(ReadTx tx, Work<T> work) {
    dispatcher.requireStreamsWelcome();
    if (call.isAbandoned().getAsBoolean()) {
      throw Failures.timeout();
    }
    var part = new Call<>(work, call.caller(), call.timeoutMillis(), call.isAbandoned());
    long deadline = part.deadline(System.nanoTime(), limits.queryTime());
    return watchdog.run(part, tx, new Execution(dispatcher, part, deadline, 0, () -> {}));
  }
}
