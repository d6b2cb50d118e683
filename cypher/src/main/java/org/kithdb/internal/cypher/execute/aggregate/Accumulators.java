package org.kithdb.internal.cypher.execute.aggregate;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.expression.Aggregators;
import org.kithdb.internal.cypher.expression.Sum;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;
import org.kithdb.internal.cypher.vector.VectorExpression;

/** Compiles the calls of aggregating functions for batches. */
final class Accumulators {
  private static final Set<String> MERGED = Set.of("count", "sum", "avg", "min", "max");

  private Accumulators() {}

  /** Whether threads can aggregate apart, since the result does not depend on the rows' order. */
  static boolean canMerge(Expr.Invocation call) {
    return MERGED.contains(call.name())
        && !call.hasRandom()
        && !(call.distinct() && (call.name().equals("sum") || call.name().equals("avg")));
  }

  static Function<Frame, Accumulator> compile(
      Expr.Invocation call, List<Variable> keys, Columns columns, BatchCompiler compiler) {
    if (call.arguments().isEmpty()) {
      return _ -> new Counts(null);
    }
    if (!canMerge(call)) {
      Supplier<Aggregator> aggregators = Aggregators.compile(call, compiler);
      RowLoader loader = columns.loader(call.reads());
      return frame -> new Folded(aggregators, loader, call.distinct(), frame);
    }
    Expr value = call.arguments().getFirst();
    if (call.name().equals("count")) {
      VectorExpression counted = VectorExpression.ofKey(value, columns, compiler);
      var lead = PairIndex.Lead.of(columns.depth(keys), columns.depth(value.reads()));
      return call.distinct()
          ? frame -> new DistinctCounts(new KeyEncoder(counted, frame), lead)
          : frame -> new Counts(counted.open(frame));
    }
    var argument = new VectorExpression(value, columns, compiler);
    return switch (call.name()) {
      case "min", "max" ->
          frame -> new Extremes(argument.open(frame), call.name().equals("max"), frame);
      default -> {
        Supplier<Aggregator> sums = Aggregators.compile(call, compiler);
        yield frame ->
            new Sums(argument.open(frame), () -> (Sum) sums.get(), call.name().equals("avg"));
      }
    };
  }
}
