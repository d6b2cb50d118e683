package org.kithdb.driver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.bench.Target;
import org.kithdb.error.KithException;
import org.kithdb.procedure.Procedure;
import org.ldbcouncil.snb.driver.DbConnectionState;
import org.ldbcouncil.snb.driver.DbException;
import org.ldbcouncil.snb.driver.Operation;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcNoResult;

/** Carries out the driver's operations on a {@link Target}, for all of the driver's threads. */
final class Connection extends DbConnectionState {
  private final Target target;
  private final Map<Class<?>, Function<Object, Object>> calls = new HashMap<>();
  private final AtomicReference<@Nullable String> firstFailure = new AtomicReference<>();

  Connection(Target target) {
    this.target = target;
    ComplexReads.addTo(this);
    ShortReads.addTo(this);
    Updates.addTo(this);
  }

  Set<Class<?>> operationTypes() {
    return calls.keySet();
  }

  Object execute(Operation<?> operation) throws DbException {
    try {
      return Objects.requireNonNull(calls.get(operation.getClass())).apply(operation);
    } catch (RuntimeException e) {
      String failure =
          "%s failed: %s".formatted(operation, e instanceof KithException ? e.getMessage() : e);
      firstFailure.compareAndSet(null, failure);
      throw new DbException(failure, e);
    }
  }

  /** The first operation that failed, and why. The driver passes this on only as a stack trace. */
  Optional<String> firstFailure() {
    return Optional.ofNullable(firstFailure.get());
  }

  <O extends Operation<List<T>>, P extends Record, R extends Record, T> void addRows(
      Class<O> type, Procedure<P, R> procedure, Function<O, P> parameters, Function<R, T> result) {
    add(
        type,
        procedure,
        parameters,
        rows -> {
          List<T> results = new ArrayList<>(rows.size());
          for (Record row : rows) {
            results.add(result.apply(procedure.row().cast(row)));
          }
          return results;
        });
  }

  <O extends Operation<T>, P extends Record, R extends Record, T> void addSingleRow(
      Class<O> type, Procedure<P, R> procedure, Function<O, P> parameters, Function<R, T> result) {
    add(
        type,
        procedure,
        parameters,
        rows -> {
          if (rows.isEmpty()) {
            throw new KithException("the graph has no such id. Is this the right data set?");
          }
          return result.apply(procedure.row().cast(rows.getFirst()));
        });
  }

  <O extends Operation<LdbcNoResult>, P extends Record> void addUpdate(
      Class<O> type, Procedure<P, ?> procedure, Function<O, P> parameters) {
    add(type, procedure, parameters, _ -> LdbcNoResult.INSTANCE);
  }

  private <O, P extends Record> void add(
      Class<O> type,
      Procedure<P, ?> procedure,
      Function<O, P> parameters,
      Function<List<? extends Record>, Object> result) {
    var ours =
        org.kithdb.snb.interactive.Operation.valueOf(procedure.name().toUpperCase(Locale.ROOT));
    calls.put(type, theirs -> result.apply(target.call(ours, parameters.apply(type.cast(theirs)))));
  }

  @Override
  public void close() {}
}
