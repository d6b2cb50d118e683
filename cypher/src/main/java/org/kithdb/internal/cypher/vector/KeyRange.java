package org.kithdb.internal.cypher.vector;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.value.ValueOrder;

/** A range of the numbers that an INT, LONG, DATE or DATETIME is stored as. Both ends are in it. */
public final class KeyRange {
  private static final double TWO_TO_63 = 0x1p63;
  private static final int NANOS_IN_MILLI = 1_000_000;
  private static final long MOST_SECONDS = Long.MAX_VALUE / 1000 - 1;

  private final boolean exact;
  public long min = Long.MIN_VALUE;
  public long max = Long.MAX_VALUE;

  /**
   * Unless it is {@code exact}, a key stands for every time within its millisecond, in any zone.
   */
  public KeyRange(boolean exact) {
    this.exact = exact;
  }

  public static boolean suits(@Nullable Packing type) {
    return type == Packing.INT
        || type == Packing.LONG
        || type == Packing.DATE
        || type == Packing.DATETIME;
  }

  public void reset() {
    min = Long.MIN_VALUE;
    max = Long.MAX_VALUE;
  }

  public boolean contains(long key) {
    return key >= min && key <= max;
  }

  /** Keeps the keys for which {@code key <operator> value} is true. */
  public void narrow(@Nullable Packing type, BinaryOp operator, @Nullable Object value) {
    if (!narrowIfComparable(type, operator, value)) {
      empty();
    }
  }

  /** Keeps the keys that sort no later than a top-k's worst. */
  public void narrow(@Nullable Packing type, TopKCutoff cutoff, Frame frame) {
    narrowIfComparable(
        type,
        cutoff.descending() ? BinaryOp.AT_LEAST : BinaryOp.AT_MOST,
        frame.cutoff(cutoff.owner()));
  }

  private boolean narrowIfComparable(
      @Nullable Packing type, BinaryOp operator, @Nullable Object value) {
    boolean isNumber = type == Packing.INT || type == Packing.LONG;
    if (isNumber && value instanceof Long number) {
      narrow(operator, number, true);
    } else if (isNumber && value instanceof Double number && !number.isNaN()) {
      narrow(operator, number);
    } else if (type == Packing.DATE && value instanceof LocalDate date) {
      narrow(operator, date.toEpochDay(), true);
    } else if (type == Packing.DATETIME && value instanceof ZonedDateTime time) {
      long seconds = time.toEpochSecond();
      if (Math.abs(seconds) < MOST_SECONDS) {
        narrow(operator, seconds * 1000 + time.getNano() / NANOS_IN_MILLI, time);
      } else {
        narrow(operator, seconds * 1000.0);
      }
    } else {
      return false;
    }
    return true;
  }

  /** An exact key is a time in UTC, which a time in another zone sorts just before or after. */
  private void narrow(BinaryOp operator, long millis, ZonedDateTime time) {
    if (exact) {
      int sign = ValueOrder.compare(time, Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC));
      narrow(operator, sign < 0 ? millis - 1 : millis, sign == 0);
    } else {
      BinaryOp closed =
          switch (operator) {
            case LESS -> BinaryOp.AT_MOST;
            case GREATER -> BinaryOp.AT_LEAST;
            default -> operator;
          };
      narrow(closed, millis, true);
    }
  }

  private void narrow(BinaryOp operator, double value) {
    if (value >= -TWO_TO_63) {
      narrow(operator, (long) Math.floor(value), value < TWO_TO_63 && value == Math.floor(value));
    } else if (operator != BinaryOp.GREATER && operator != BinaryOp.AT_LEAST) {
      empty();
    }
  }

  /** The value is {@code floor}, or if not whole, lies between that and the next key. */
  private void narrow(BinaryOp operator, long floor, boolean isWhole) {
    if (operator != BinaryOp.GREATER && operator != BinaryOp.AT_LEAST) {
      boolean open = operator == BinaryOp.LESS && isWhole;
      if (open && floor == Long.MIN_VALUE) {
        empty();
      } else {
        max = Math.min(max, open ? floor - 1 : floor);
      }
    }
    if (operator != BinaryOp.LESS && operator != BinaryOp.AT_MOST) {
      boolean open = operator == BinaryOp.GREATER || !isWhole;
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
