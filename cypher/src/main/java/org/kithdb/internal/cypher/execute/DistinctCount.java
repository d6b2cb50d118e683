package org.kithdb.internal.cypher.execute;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.spill.ExternalSort;
import org.kithdb.internal.cypher.spill.Reservation;
import org.kithdb.internal.cypher.spill.SavedRow;
import org.kithdb.internal.cypher.spill.SortColumn;
import org.kithdb.internal.cypher.value.Comparisons;

/** {@code count(DISTINCT x)}, which can sort the values that it has no room to remember. */
final class DistinctCount implements Aggregator {
  private static final int ID_BYTES = 32;
  private static final int ENTRY_BYTES = 48;
  private static final SortColumn[] BY_VALUE = {SortColumn.ofValue(0, false)};

  private final Evaluator input;

  /** That of the input if it is a variable that holds an id, and otherwise -1. */
  private final int idSlot;

  private @Nullable LongHashSet ids;
  private @Nullable Set<@Nullable Object> values;
  private long count;
  private @Nullable Overflow overflow;

  private DistinctCount(Evaluator input, int idSlot) {
    this.input = input;
    this.idSlot = idSlot;
  }

  static Supplier<Aggregator> compile(Expr argument, Compiler compiler) {
    Evaluator input = compiler.expression(argument);
    int idSlot = argument instanceof Variable it && it.holdsId() ? it.slot() : -1;
    return () -> new DistinctCount(input, idSlot);
  }

  /** From here on it holds its own memory. Each count that spills takes a file and a buffer. */
  void allowSpilling(Frame frame) {
    overflow = new Overflow(frame.budget);
  }

  @Override
  public long add(Frame frame) {
    if (overflow != null && overflow.isFull()) {
      overflow.addUnlessSeen(frame);
      return 0;
    }
    long bytes = idSlot >= 0 ? remember(frame.ids[idSlot]) : remember(input.eval(frame), frame);
    if (overflow == null || bytes == 0) {
      return bytes;
    }
    overflow.hold(bytes);
    return 0;
  }

  private long remember(long id) {
    if (ids == null) {
      ids = new LongHashSet();
    }
    if (id == Ids.NULL || !ids.add(id)) {
      return 0;
    }
    count++;
    return ID_BYTES;
  }

  private long remember(@Nullable Object value, Frame frame) {
    if (values == null) {
      values = new HashSet<>();
    }
    if (value == null || !values.add(Comparisons.groupingKey(value))) {
      return 0;
    }
    count++;
    return ENTRY_BYTES + frame.budget.sizeOf(value);
  }

  @Override
  public Object result() {
    ids = null;
    values = null;
    if (overflow != null) {
      overflow.finish();
      overflow = null;
    }
    return count;
  }

  /** The memory of the set, and then the values that are not in it. */
  private final class Overflow {
    private final Budget budget;
    private final Reservation memory;
    private final SavedRow row = new SavedRow(0, 1);
    private @Nullable ExternalSort unseen;
    private @Nullable Object previous;

    Overflow(Budget budget) {
      this.budget = budget;
      memory = new Reservation(budget);
    }

    boolean isFull() {
      return unseen != null;
    }

    void hold(long bytes) {
      if (!memory.tryHoldWithMargin(bytes)) {
        memory.releaseMargin();
        memory.hold(bytes);
        unseen = new ExternalSort(row, BY_VALUE, budget);
      }
    }

    void addUnlessSeen(Frame frame) {
      Object value = input.eval(frame);
      boolean seen =
          idSlot >= 0
              ? Objects.requireNonNull(ids).contains(frame.ids[idSlot])
              : Objects.requireNonNull(values).contains(Comparisons.groupingKey(value));
      if (value != null && !seen) {
        row.values[0] = value;
        Objects.requireNonNull(unseen).add(row);
      }
    }

    void finish() {
      memory.releaseAll();
      if (unseen != null) {
        unseen.drain(row, this::countIfNew);
      }
    }

    private boolean countIfNew(SavedRow sorted) {
      if (Comparisons.order(sorted.values[0], previous) != 0) {
        previous = sorted.values[0];
        count++;
      }
      return true;
    }
  }
}
