package org.kithdb.internal.bench;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.kithdb.Database;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;

/** Every operation, each prepared at its first call, so that only a read needs its derived data. */
final class InProcessTarget implements Target {
  private record Prepared<P extends Record, R extends Record>(
      Class<P> type, PreparedProcedure<P, R> procedure) {
    Prepared(Database database, Procedure<P, R> procedure) {
      this(procedure.parameters(), database.prepare(procedure));
    }

    List<R> call(Record parameters) {
      return procedure.call(type.cast(parameters));
    }

    CompletableFuture<List<R>> callAsync(Record parameters) {
      return procedure.callAsync(type.cast(parameters));
    }
  }

  private final Map<Operation, Prepared<?, ?>> prepared = new ConcurrentHashMap<>();
  private final Database database;
  private final Language language;

  InProcessTarget(Database database, Language language) {
    this.database = database;
    this.language = language;
  }

  @Override
  public Language language() {
    return language;
  }

  @Override
  public List<? extends Record> call(Operation operation, Record parameters) {
    return prepared(operation).call(parameters);
  }

  @Override
  public CompletableFuture<? extends List<? extends Record>> callAsync(
      Operation operation, Record parameters) {
    return prepared(operation).callAsync(parameters);
  }

  private Prepared<?, ?> prepared(Operation operation) {
    Prepared<?, ?> found = prepared.get(operation);
    return found != null
        ? found
        : prepared.computeIfAbsent(
            operation, it -> new Prepared<>(database, language.procedure(it)));
  }
}
