package org.kithdb.procedure;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.kithdb.error.KithException;

/** Wraps a plugin's procedure, so that what its code throws is reported under its name. */
final class PluginProcedure {
  private PluginProcedure() {}

  static <P extends Record, R extends Record> Procedure<P, R> guard(Procedure<P, R> procedure) {
    String name = requireNonNull(procedure.name(), "a procedure has no name");
    // Resolves the components' classes now, so that a missing one fails the loading.
    var _ = procedure.parameters().getRecordComponents();
    var _ = procedure.row().getRecordComponents();
    return switch (procedure) {
      case Procedure.Read<P, R>(_, var description, var parameters, var row, var binder) ->
          new Procedure.Read<>(
              name,
              description,
              parameters,
              row,
              schema -> {
                Query<P, R> query = run(name, () -> binder.apply(schema));
                return (tx, given) -> run(name, () -> rows(query.run(tx, given)));
              });
      case Procedure.Write<P, R>(_, var description, var parameters, var row, var binder) ->
          new Procedure.Write<>(
              name,
              description,
              parameters,
              row,
              schema -> {
                Update<P, R> update = run(name, () -> binder.apply(schema));
                return (tx, given) -> run(name, () -> rows(update.run(tx, given)));
              });
    };
  }

  /** The copy refuses a null row, and runs a lazy list's code inside the transaction. */
  private static <R> List<R> rows(List<R> returned) {
    return List.copyOf(requireNonNull(returned, "it returned null instead of a list"));
  }

  private static <T> T run(String name, Supplier<T> code) {
    try {
      return code.get();
    } catch (KithException | OutOfMemoryError known) {
      throw known;
    } catch (Throwable failure) {
      throw PluginFailure.of("The procedure %s failed".formatted(name), failure);
    }
  }
}
