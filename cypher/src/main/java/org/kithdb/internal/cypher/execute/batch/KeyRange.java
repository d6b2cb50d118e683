package org.kithdb.internal.cypher.execute.batch;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.schema.Type;

/** A range of the numbers that an INT, LONG, DATE or DATETIME is stored as. Both ends are in it. */
final class KeyRange {
  private static final double TWO_TO_63 = 0x1p63;
  private static final int NANOS_IN_MILLI = 1_000_000;
  private static final long MOST_SECONDS = Long.MAX_VALUE / 1000 - 1;

  long min = Long.MIN_VALUE;
  long max = Long.MAX_VALUE;

  static boolean suits(Type type) {
    return type == Type.INT || type == Type.LONG || type == Type.DATE || type == Type.DATETIME;
  }

  void reset() {
    min = Long.MIN_VALUE;
    max = Long.MAX_VALUE;
  }

  boolean contains(long key) {
    return key >= min && key <= max;
  }

  /** Keeps the keys for which {@code key <operator> value} is true. */
  void narrow(Type type, BinaryOp operator, @Nullable Object value) {
    if (!narrowIfComparable(type, operator, value)) {
      empty();
    }
  }

  /** Keeps the keys that sort no later than a top-k's worst. */
  void narrow(Type type, TopKCutoff cutoff, Frame frame) {
    narrowIfComparable(
        type,
        cutoff.descending() ? BinaryOp.AT_LEAST : BinaryOp.AT_MOST,
        frame.cutoff(cutoff.owner()));
  }

  private boolean narrowIfComparable(Type type, BinaryOp operator, @Nullable Object value) {
    boolean isNumber = type == Type.INT || type == Type.LONG;
    if (isNumber && value instanceof Long number) {
      narrow(operator, number, true);
    } else if (isNumber && value instanceof Double number && !number.isNaN()) {
      narrow(operator, number);
    } else if (type == Type.DATE && value instanceof LocalDate date) {
      narrow(operator, date.toEpochDay(), true);
    } else if (type == Type.DATETIME && value instanceof ZonedDateTime time) {
      long seconds = time.toEpochSecond();
      if (Math.abs(seconds) < MOST_SECONDS) {
        narrow(
            operator,
            seconds * 1000 + time.getNano() / NANOS_IN_MILLI,
            time.getNano() % NANOS_IN_MILLI == 0);
      } else {
        narrow(operator, seconds * 1000.0);
      }
    } else {
      return false;
    }
    return true;
  }

  private void narrow(BinaryOp operator, double value) {
    if (value >= -TWO_TO_63) {
      narrow(operator, (long) Math.floor(value), value < TWO_TO_63 && value == Math.floor(value));
    } else if (operator != BinaryOp.GREATER && operator != BinaryOp.AT_LEAST) {
      empty();
    }
  }

  /** The value is {@code floor}, or if not exact, lies between that and the next key. */
  private void narrow(BinaryOp operator, long floor, boolean exact) {
    if (operator != BinaryOp.GREATER && operator != BinaryOp.AT_LEAST) {
      boolean open = operator == BinaryOp.LESS && exact;
      if (open && floor == Long.MIN_VALUE) {
        empty();
      } else {
        max = Math.min(max, open ? floor - 1 : floor);
      }
    }
    if (operator != BinaryOp.LESS && operator != BinaryOp.AT_MOST) {
      boolean open = operator == BinaryOp.GREATER || !exact;
      if (open && floor == Long.MAX_VALUE) {
        empty();
      } else {
        min = Math.max(min, open ? floor + 1 : floor);
      }
    }
  }

  private void empty() {
    min = Long.MAX_VALUE;
    max = Long.MIN_VALUE;
  }
}
