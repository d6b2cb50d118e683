package org.kithdb.internal.server.work;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.cypher.Transactions;
import org.kithdb.internal.server.spi.Limits;

/** The transactions of a call that commits in batches. Each has a call's time limit to itself. */
record BatchTransactions(
    Call<?> call, Database database, Dispatcher dispatcher, Watchdog watchdog, Limits limits)
    implements Transactions {
  @Override
  public <T> T read(Function<ReadTx, T> work) {
    return database.read(tx -> watched(tx, part((_, _) -> work.apply(tx))));
  }

  @Override
  public <T> T write(Function<WriteTx, T> work) {
    Dispatcher.requireWritable(database);
    return database.write(tx -> watched(tx, part((_, _) -> work.apply(tx))));
  }

  <T> T finish(Work<T> encoding) {
    return database.read(tx -> watched(tx, encoding));
  }

  private <T> Work<T> part(BiFunction<ReadTx, Execution, T> body) {
    return new Work<>(call.work().name(), false, call.work().latency(), body);
  }

  private <T> T watched(ReadTx tx, Work<T> work) {
    dispatcher.requireStreamsWelcome();
    if (call.isAbandoned().getAsBoolean()) {
      throw Failures.timeout();
    }
    var part = new Call<>(work, call.role(), call.timeoutMillis(), call.isAbandoned());
    long deadline = part.deadline(System.nanoTime(), limits.queryTime());
    return watchdog.run(part, tx, new Execution(dispatcher, part, deadline, 0, () -> {}));
  }
}
