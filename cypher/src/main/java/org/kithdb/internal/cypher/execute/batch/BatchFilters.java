package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.expression.Conditions;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.plan.Comparison;
import org.kithdb.internal.cypher.plan.Condition;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.QueryException;

/**
 * Compiles conditions for batches. The common kinds make no object, and call no evaluator per row.
 */
final class BatchFilters {
  /** Writes the numbers of the rows that pass into {@code kept}, and returns how many. */
  @FunctionalInterface
  private interface BatchFilter {
    int select(IdBatch batch, int[] kept, Frame frame);
  }

  private BatchFilters() {}

  static BatchStage compile(
      Condition condition, Columns columns, Compiler compiler, Conditions conditions) {
    BatchFilter filter = filter(condition, columns, compiler, conditions);
    return (frame, next) ->
        new BatchSink() {
          private int[] kept = {};

          @Override
          public boolean accept(IdBatch batch) {
            assert batch.size > 0 : "an empty batch is never passed on";
            if (kept.length < batch.size) {
              kept = new int[2 * batch.size];
            }
            batch.keep(kept, filter.select(batch, kept, frame));
            return batch.size == 0 || next.accept(batch);
          }
        };
  }

  private static BatchFilter filter(
      Condition condition, Columns columns, Compiler compiler, Conditions conditions) {
    if (condition instanceof Condition.Disjoint(Variable first, Variable second)
        && first.holdsId()
        && second.holdsId()) {
      return identity(columns.reader(first), columns.reader(second), false);
    }
    if (condition
            instanceof Condition.Test(Expr.Binary(BinaryOp operator, Variable left, Variable right))
        && left.holdsId()
        && right.holdsId()
        && (operator == BinaryOp.EQUAL || operator == BinaryOp.NOT_EQUAL)) {
      return identity(columns.reader(left), columns.reader(right), operator == BinaryOp.EQUAL);
    }
    if (condition instanceof Condition.Test(Expr.HasLabels(Variable node, List<String> labels))
        && node.kind() == Variable.Kind.NODE
        && columns.of(node) >= 0) {
      return label(columns.of(node), Name.label(labels.getFirst()));
    }
    BatchFilter general = general(conditions.compile(condition), columns.loader(condition.reads()));
    if (condition instanceof Condition.Within(TopKCutoff cutoff)
        && columns.of(cutoff.owner()) >= 0) {
      return within(columns.of(cutoff.owner()), Name.key(cutoff.key()), cutoff);
    }
    for (Variable owner : columns.variables()) {
      Comparison test = Comparison.of(condition, owner);
      if (test != null
          && test.operator() != BinaryOp.IN
          && columns.loader(test.value().reads()).isEmpty()) {
        return comparison(
            columns.of(owner),
            Name.key(test.key()),
            test.operator(),
            compiler.expression(test.value()),
            general);
      }
    }
    return general;
  }

  private static BatchFilter general(Evaluator condition, Columns.Loader loader) {
    return (batch, kept, frame) -> {
      int count = 0;
      for (int row = 0; row < batch.size; row++) {
        loader.load(batch, row, frame);
        kept[count] = row;
        count += condition.test(frame) ? 1 : 0;
      }
      return count;
    };
  }

  private static BatchFilter identity(Columns.Reader left, Columns.Reader right, boolean same) {
    return (batch, kept, frame) -> {
      int count = 0;
      for (int row = 0; row < batch.size; row++) {
        long first = left.id(batch, row, frame);
        long second = right.id(batch, row, frame);
        kept[count] = row;
        count += first != Ids.NULL && second != Ids.NULL && (first == second) == same ? 1 : 0;
      }
      return count;
    };
  }

  private static BatchFilter label(int column, Name<LabelPredicate> label) {
    return (batch, kept, frame) -> {
      long[] ids = batch.column(column);
      int count = 0;
      for (int row = 0; row < batch.size; row++) {
        kept[count] = row;
        count += frame.graph.hasLabel(ids[row], label) ? 1 : 0;
      }
      return count;
    };
  }

  private static BatchFilter comparison(
      int column,
      Name<StoredProperty> key,
      BinaryOp operator,
      Evaluator value,
      BatchFilter otherwise) {
    return (batch, kept, frame) -> {
      StoredProperty property = packedProperty(batch, column, key, frame.graph);
      if (property == null || !KeyRange.suits(property.storage.packing())) {
        return otherwise.select(batch, kept, frame);
      }
      var range = new KeyRange(true);
      try {
        range.narrow(property.storage.packing(), operator, value.eval(frame));
      } catch (QueryException _) {
        return otherwise.select(batch, kept, frame);
      }
      return inRange(batch, column, kept, property, range, false, frame.graph.tx);
    };
  }

  private static BatchFilter within(int column, Name<StoredProperty> key, TopKCutoff cutoff) {
    return (batch, kept, frame) -> {
      StoredProperty property =
          frame.cutoff(cutoff.owner()) == null
              ? null
              : packedProperty(batch, column, key, frame.graph);
      if (property != null
          && property.storage.packing() == Packing.DOUBLE
          && frame.cutoff(cutoff.owner()) instanceof Number worst) {
        return noWorse(
            batch,
            column,
            kept,
            property,
            worst.doubleValue(),
            cutoff.descending(),
            frame.graph.tx);
      }
      if (property == null || !KeyRange.suits(property.storage.packing())) {
        return batch.size;
      }
      var range = new KeyRange(true);
      range.narrow(property.storage.packing(), cutoff, frame);
      return inRange(batch, column, kept, property, range, true, frame.graph.tx);
    };
  }

  /** The property, if the whole column is of one table, whose cells hold all its values. */
  private static @Nullable StoredProperty packedProperty(
      IdBatch batch, int column, Name<StoredProperty> key, Graph graph) {
    long[] ids = batch.column(column);
    long differences = 0;
    for (int row = 1; row < batch.size; row++) {
      differences |= ids[row] ^ ids[0];
    }
    StoredProperty property = Ids.table(differences) == 0 ? key.in(ids[0], graph) : null;
    return property != null && graph.tx.isPacked(property) ? property : null;
  }

  /**
   * Drops only the numbers that are strictly worse, and leaves NaN, nulls and the two zeros to the
   * sort. Rounding an integer bound is safe, since no double lies between it and the result.
   */
  private static int noWorse(
      IdBatch batch,
      int column,
      int[] kept,
      StoredProperty property,
      double worst,
      boolean descending,
      ReadTx tx) {
    long[] ids = batch.column(column);
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      int at = Ids.row(ids[row]);
      double value = tx.getDouble(property, at);
      boolean isWorse = descending ? value < worst : value > worst;
      kept[count] = row;
      count += !isWorse || (value == 0 && tx.isNull(property, at)) ? 1 : 0;
    }
    return count;
  }

  private static int inRange(
      IdBatch batch,
      int column,
      int[] kept,
      StoredProperty property,
      KeyRange range,
      boolean keepsNull,
      ReadTx tx) {
    long[] ids = batch.column(column);
    boolean isLong =
        property.storage.packing() == Packing.LONG
            || property.storage.packing() == Packing.DATETIME;
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      int at = Ids.row(ids[row]);
      long key = isLong ? tx.getLong(property, at) : tx.getInt(property, at);
      kept[count] = row;
      count += ((key == 0 && tx.isNull(property, at)) ? keepsNull : range.contains(key)) ? 1 : 0;
    }
    return count;
  }
}
