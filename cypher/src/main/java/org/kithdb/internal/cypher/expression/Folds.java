package org.kithdb.internal.cypher.expression;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.SizedList;
import org.kithdb.internal.cypher.value.Comparisons;

/** The aggregations of values of any type. */
final class Folds {
  private Folds() {}

  static final class Count extends Fold {
    private final int idSlot;
    private long count;

    /** The slot is that of the input if it is a variable that holds an id, and else -1. */
    Count(Evaluator input, int idSlot) {
      super(input);
      this.idSlot = idSlot;
    }

    @Override
    public long add(Frame frame) {
      if (idSlot >= 0 ? frame.ids[idSlot] != Ids.NULL : input.eval(frame) != null) {
        count++;
      }
      return 0;
    }

    @Override
    long take(Object value, Frame frame) {
      count++;
      return 0;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  static final class Collect extends Fold {
    private final SizedList list = new SizedList(1);

    Collect(Evaluator input) {
      super(input);
    }

    @Override
    long take(Object value, Frame frame) {
      return list.append(value, frame.budget);
    }

    @Override
    public Object result() {
      return list;
    }
  }

  /** The first or the last value in the order of ORDER BY. */
  static final class Extreme extends Fold {
    private final int sign;
    private @Nullable Object best;
    private long held;

    /** A stored instant that has been taken. No worse one need be made into an object. */
    private long barMillis = PropertyLookup.NO_MILLIS;

    Extreme(Evaluator input, int sign) {
      super(input);
      this.sign = sign;
    }

    @Override
    public long add(Frame frame) {
      long millis = PropertyLookup.millis(input, frame);
      if (millis != PropertyLookup.NO_MILLIS) {
        if (barMillis != PropertyLookup.NO_MILLIS && sign * Long.compare(millis, barMillis) <= 0) {
          return 0;
        }
        barMillis = millis;
      }
      return super.add(frame);
    }

    @Override
    long take(Object value, Frame frame) {
      if (best != null && sign * Comparisons.order(value, best) <= 0) {
        return 0;
      }
      best = value;
      long more = Math.max(0, frame.budget.sizeOf(value) - held);
      held += more;
      return more;
    }

    @Override
    public @Nullable Object result() {
      return best;
    }
  }
}
