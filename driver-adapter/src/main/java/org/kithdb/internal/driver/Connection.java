package org.kithdb.internal.driver;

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
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Target;
import org.kithdb.procedure.Procedure;
import org.ldbcouncil.snb.driver.DbConnectionState;
import org.ldbcouncil.snb.driver.DbException;
import org.ldbcouncil.snb.driver.Operation;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcNoResult;

/** Carries out the driver's operations on a {@link Target}, for all of the driver's threads. */
final class Connection extends DbConnectionState {
  /** Makes the call that answers one kind of the driver's operations. */
  private interface Answerer {
    Function<Object, Object> callFor(
        Procedure<?, ?> procedure,
        Function<Object, Record> parameters,
        Function<List<? extends Record>, Object> result);
  }

  private final Answerer answerer;
  private final Map<String, Procedure<?, ?>> byClassName = new HashMap<>();
  private final Map<Class<?>, Function<Object, Object>> calls = new HashMap<>();
  private final AtomicReference<@Nullable String> firstFailure = new AtomicReference<>();

  private Connection(Answerer answerer) {
    this.answerer = answerer;
    ComplexReads.addTo(this);
    ShortReads.addTo(this);
    Updates.addTo(this);
  }

  static Connection to(Target target) {
    return new Connection(
        (procedure, parameters, result) -> {
          var ours = operationOf(procedure);
          return theirs -> result.apply(target.call(ours, parameters.apply(theirs)));
        });
  }

  /** Hands back answers made beforehand, so that a run costs only what the driver itself does. */
  static Connection toNothing() {
    return new Connection(
        (procedure, _, result) -> {
          Object answer = result.apply(BlankRows.of(procedure));
          return _ -> answer;
        });
  }

  /** The operation that goes by this name in the driver's results. */
  org.kithdb.internal.snb.interactive.Operation operationNamed(String className) {
    return operationOf(Objects.requireNonNull(byClassName.get(className), className));
  }

  private static org.kithdb.internal.snb.interactive.Operation operationOf(
      Procedure<?, ?> procedure) {
    return org.kithdb.internal.snb.interactive.Operation.valueOf(
        procedure.name().toUpperCase(Locale.ROOT));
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
    byClassName.put(type.getSimpleName(), procedure);
    calls.put(
        type, answerer.callFor(procedure, theirs -> parameters.apply(type.cast(theirs)), result));
  }

  @Override
  public void close() {}
}
