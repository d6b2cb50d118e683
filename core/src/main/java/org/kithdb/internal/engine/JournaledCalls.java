package org.kithdb.internal.engine;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.replay.Answer;
import org.kithdb.internal.replay.Arguments;
import org.kithdb.internal.replay.Step;
import org.kithdb.internal.replay.Tape;
import org.kithdb.query.QueryResult;

/** Turns a Java program's calls to an open transaction into steps that can be repeated. */
final class JournaledCalls {
  private static final int STEP_BYTES = 96;

  /** Stands for an exception that a caller may have caught, and gone on. */
  private record Refusal(Class<?> kind, @Nullable String message) {}

  /** What a caller learns at first of a list. The step holds it, and a check for each id. */
  record Count(int size) {}

  /** What a step gave that belongs to one run of the transaction. Each replay gives another. */
  static final class Live<T extends @Nullable Object> implements Supplier<T> {
    private volatile @Nullable T value;

    @Override
    @SuppressWarnings("NullAway") // It is handed out only once it is set.
    public T get() {
      return value;
    }
  }

  final ParkableWriter writer;

  JournaledCalls(ParkableWriter writer) {
    this.writer = writer;
  }

  /** A call whose arguments are numbers and handles. */
  <T extends @Nullable Object> T ask(Function<GraphWriter, T> call) {
    return writer.run(new Call<>(call, Answer::fingerprint, () -> 0));
  }

  /** As {@link #ask}, with no result. */
  void tell(Consumer<GraphWriter> call) {
    boolean _ = ask(returningTrue(call));
  }

  /** A call that takes a value, which its caller is free to change afterwards. */
  <V extends @Nullable Object, T extends @Nullable Object> T askWith(
      V value, BiFunction<GraphWriter, V, T> call) {
    return with(value, call, Answer::fingerprint);
  }

  /** As {@link #askWith}, with no result. */
  <V extends @Nullable Object> void tellWith(V value, BiConsumer<GraphWriter, V> call) {
    boolean _ = askWith(value, (tx, kept) -> returningTrue(it -> call.accept(it, kept)).apply(tx));
  }

  /** A call that gives cursors, nodes or edges. At first its caller learns only {@code told}. */
  <V extends @Nullable Object, T extends @Nullable Object> Live<T> open(
      V value, BiFunction<GraphWriter, V, T> call, Function<T, @Nullable Object> told) {
    var live = new Live<T>();
    T _ =
        with(
            value,
            (tx, kept) -> {
              T made = call.apply(tx, kept);
              T before = live.value;
              // After a replay that fails, it still is what its holders take it for.
              if (before == null || Objects.equals(told.apply(before), told.apply(made))) {
                live.value = made;
              }
              return made;
            },
            told);
    return live;
  }

  /**
   * A call that gives a part of the schema. One that it has declared itself would not outlive it.
   */
  <T> T handle(Function<GraphWriter, T> call) {
    return writer.run(
        new Call<T>(call, handle -> handle, () -> 0) {
          @Override
          public T run(ReadTx tx) {
            if (GraphWriter.of(tx).catalog().changes() > 0) {
              writer.pin();
            }
            return super.run(tx);
          }
        });
  }

  /** A statement, which may draw random numbers and read the clock. */
  <V extends @Nullable Object> QueryResult query(
      V parameters, BiFunction<ReadTx, V, QueryResult> statement) {
    var arguments = new Arguments();
    var tape = new Tape();
    V kept = writer.isParkable() ? arguments.keep(parameters) : parameters;
    return writer.run(
        new Call<>(
            tx -> tape.play(() -> statement.apply(tx, kept)),
            Answer::fingerprint,
            () -> arguments.bytes() + tape.bytes()));
  }

  /** What a caller reads from something {@link Live} without the transaction, such as an id. */
  <T> T recall(Supplier<T> read) {
    return writer.recall(
        read,
        answer -> {
          var check = new Call<T>(_ -> read.get(), Answer::fingerprint, () -> 0);
          check.told = Answer.fingerprint(answer);
          return check;
        });
  }

  private <V extends @Nullable Object, T extends @Nullable Object> T with(
      V value, BiFunction<GraphWriter, V, T> call, Function<T, @Nullable Object> told) {
    var arguments = new Arguments();
    V kept = writer.isParkable() ? arguments.keep(value) : value;
    return writer.run(new Call<>(tx -> call.apply(tx, kept), told, arguments::bytes));
  }

  static <W extends GraphWriter> Function<W, Boolean> returningTrue(Consumer<W> call) {
    return tx -> {
      call.accept(tx);
      return true;
    };
  }

  private class Call<T extends @Nullable Object> implements Step<T> {
    private final Function<GraphWriter, T> call;
    private final Function<T, @Nullable Object> fingerprint;
    private final LongSupplier keptBytes;
    private @Nullable Object told;

    Call(
        Function<GraphWriter, T> call,
        Function<T, @Nullable Object> fingerprint,
        LongSupplier keptBytes) {
      this.call = call;
      this.fingerprint = fingerprint;
      this.keptBytes = keptBytes;
    }

    @Override
    public T run(ReadTx tx) {
      try {
        T result = call.apply(GraphWriter.of(tx));
        told = writer.isParkable() ? fingerprint.apply(result) : null;
        return result;
      } catch (RuntimeException | Error e) {
        told = new Refusal(e.getClass(), e.getMessage());
        throw e;
      }
    }

    @Override
    public boolean repeat(ReadTx tx) {
      try {
        return Objects.equals(told, fingerprint.apply(call.apply(GraphWriter.of(tx))));
      } catch (RuntimeException e) {
        if (new Refusal(e.getClass(), e.getMessage()).equals(told)) {
          return true;
        }
        throw e;
      }
    }

    @Override
    public boolean isPure() {
      return false;
    }

    @Override
    public long bytes() {
      return STEP_BYTES
          + keptBytes.getAsLong()
          + (told instanceof Count(int n) ? 2L * n * STEP_BYTES : 0);
    }
  }
}
