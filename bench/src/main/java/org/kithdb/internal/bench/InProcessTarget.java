package org.kithdb.internal.bench;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.kithdb.Database;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;

/** Every operation, prepared once against an open database. */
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

  private final Map<Operation, Prepared<?, ?>> prepared = new EnumMap<>(Operation.class);

  private final Language language;

  InProcessTarget(Database database, Language language) {
    this.language = language;
    for (Operation operation : Operation.values()) {
      prepared.put(operation, new Prepared<>(database, language.procedure(operation)));
    }
  }

  @Override
  public Language language() {
    return language;
  }

  @Override
  public List<? extends Record> call(Operation operation, Record parameters) {
    return requireNonNull(prepared.get(operation)).call(parameters);
  }

  @Override
  public CompletableFuture<? extends List<? extends Record>> callAsync(
      Operation operation, Record parameters) {
    return requireNonNull(prepared.get(operation)).callAsync(parameters);
  }
}
