package org.kithdb.internal.cypher.expression;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;

/** Compiles the calls of aggregating functions. */
public final class Aggregators {
  private Aggregators() {}

  /** Makes an aggregator for each group. */
  public static Supplier<Aggregator> compile(Expr.Invocation call, Compiler compiler) {
    if (call.arguments().isEmpty()) {
      return () -> new Folds.Count(_ -> true, -1);
    }
    var expressions = new Expressions(compiler);
    int slot = Expressions.idSlot(call.arguments().getFirst());
    Evaluator[] arguments = expressions.all(call.arguments());
    Evaluator input = arguments[0];
    ExpressionLocation location = expressions.location(call);
    Supplier<Fold> folds =
        switch (call.name()) {
          case "count" -> () -> new Folds.Count(input, slot);
          case "collect" -> () -> new Folds.Collect(input);
          case "min" -> () -> new Folds.Extreme(input, -1);
          case "max" -> () -> new Folds.Extreme(input, 1);
          case "sum" -> () -> new Sum(input, location, false);
          case "avg" -> () -> new Sum(input, location, true);
          case "stdev" -> () -> new NumericFolds.Deviation(input, location, true);
          case "stdevp" -> () -> new NumericFolds.Deviation(input, location, false);
          case "percentilecont" ->
              () -> new NumericFolds.Percentile(input, arguments[1], location, true);
          case "percentiledisc" ->
              () -> new NumericFolds.Percentile(input, arguments[1], location, false);
          default -> throw new IllegalArgumentException(call.name() + " does not aggregate");
        };
    if (!call.distinct()) {
      return folds::get;
    }
    return slot >= 0
        ? () -> new DistinctIds(folds.get(), slot, new LongHashSet())
        : () -> new DistinctValues(folds.get(), new HashSet<>());
  }

  private record DistinctIds(Fold fold, int slot, LongHashSet seen) implements Aggregator {
    private static final int ENTRY_BYTES = 32;

    @Override
    public long add(Frame frame) {
      long id = frame.ids[slot];
      return id != Ids.NULL && seen.add(id) ? ENTRY_BYTES + fold.add(frame) : 0;
    }

    @Override
    public @Nullable Object result() {
      return fold.result();
    }
  }

  private record DistinctValues(Fold fold, Set<@Nullable Object> seen) implements Aggregator {
    private static final int ENTRY_BYTES = 48;

    @Override
    public long add(Frame frame) {
      Object value = fold.input.eval(frame);
      return value != null && seen.add(Comparisons.groupingKey(value))
          ? ENTRY_BYTES + frame.budget.sizeOf(value) + fold.take(value, frame)
          : 0;
    }

    @Override
    public @Nullable Object result() {
      return fold.result();
    }
  }
}
