package org.kithdb.internal.bench.cli.command;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAccumulator;
import org.kithdb.Database;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.procedure.Procedure;

/** Passes operations on, and notes the database's memory after each one that could add to it. */
final class PeakMemory implements Target {
  private final Database database;
  private final Target target;
  private final LongAccumulator peak = new LongAccumulator(Math::max, 0);

  PeakMemory(Database database, Target target) {
    this.database = database;
    this.target = target;
    peak.accumulate(database.footprint().memoryBytes());
  }

  /** The most that {@link org.kithdb.Footprint#memoryBytes} has been. */
  long bytes() {
    return peak.get();
  }

  @Override
  public Language language() {
    return target.language();
  }

  @Override
  public List<? extends Record> call(Operation operation, Record parameters) {
    return noting(operation, target.call(operation, parameters));
  }

  @Override
  public CompletableFuture<? extends List<? extends Record>> callAsync(
      Operation operation, Record parameters) {
    return noting(operation, target.callAsync(operation, parameters));
  }

  private <T> T noting(Operation operation, T result) {
    if (operation.procedure() instanceof Procedure.Write) {
      peak.accumulate(database.footprint().memoryBytes());
    }
    return result;
  }
}
