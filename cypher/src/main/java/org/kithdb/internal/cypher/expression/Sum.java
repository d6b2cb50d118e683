package org.kithdb.internal.cypher.expression;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.temporal.Temporals;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.QueryException;

/**
 * The sum or the mean, of numbers or of durations. Integers add up exactly, and floats with twice
 * the usual precision, so that the order in which rows or threads come does not show in the result.
 */
public final class Sum extends Fold {
  private final ExpressionLocation location;
  private final boolean mean;
  private long count;

  /** The integers add up to {@code carries * 2^64 + integers}. */
  private long integers;

  private long carries;

  /** The floats add up to {@code floats + roundingErrors}. */
  private double floats;

  private double roundingErrors;

  /** The floats' sum over 2^64, which stays finite where the sum itself overflows. */
  private double scaledFloats;

  private boolean anyFloat;
  private @Nullable Object durations;

  Sum(Evaluator input, ExpressionLocation location, boolean mean) {
    super(input);
    this.location = location;
    this.mean = mean;
  }

  @Override
  long take(Object value, Frame frame) {
    add(value, 1);
    return 0;
  }

  /** Takes a value a number of times. */
  public void add(Object value, long times) {
    if (value instanceof Long number) {
      addInteger(number, times);
    } else if (value instanceof Double number) {
      addFloat(number, times);
    } else if (value instanceof CalendarDuration && (durations != null || count == 0)) {
      addDurations(times == 1 ? value : calculate(BinaryOp.MULTIPLY, value, times));
      count += times;
    } else {
      throw mixed(value);
    }
  }

  public void addInteger(long number, long times) {
    if (durations != null) {
      throw mixed(number);
    }
    long product = number * times;
    if (times != 1) {
      carries += Math.multiplyHigh(number, times) + (product < 0 ? 1 : 0);
    }
    addExactly(product);
    count += times;
  }

  /** Takes some integers that have been added up already. */
  public void addTotal(long total, long integerCount) {
    if (durations != null) {
      throw mixed(total);
    }
    addExactly(total);
    count += integerCount;
  }

  private void addExactly(long number) {
    long sum = integers + number;
    if (((integers ^ sum) & (number ^ sum)) < 0) {
      carries += Long.signum(number);
    }
    integers = sum;
  }

  public void addFloat(double number, long times) {
    if (durations != null) {
      throw mixed(number);
    }
    double product = number * times;
    if (times != 1) {
      roundingErrors += Math.fma(number, (double) times, -product);
    }
    addCompensated(product);
    scaledFloats += number * 0x1p-64 * times;
    anyFloat = true;
    count += times;
  }

  /** Knuth's TwoSum, which finds exactly what an addition rounds away. */
  private void addCompensated(double number) {
    double sum = floats + number;
    double taken = sum - floats;
    roundingErrors += (floats - (sum - taken)) + (number - taken);
    floats = sum;
  }

  private void addDurations(Object more) {
    durations = durations == null ? more : calculate(BinaryOp.ADD, durations, more);
  }

  /** Takes all that another sum has taken. */
  public void merge(Sum other) {
    if (count > 0 && other.count > 0 && (durations == null) != (other.durations == null)) {
      throw mixed(other.durations != null ? other.durations : other.integers);
    }
    if (other.durations != null) {
      addDurations(other.durations);
    }
    addExactly(other.integers);
    carries += other.carries;
    addCompensated(other.floats);
    roundingErrors += other.roundingErrors;
    scaledFloats += other.scaledFloats;
    anyFloat |= other.anyFloat;
    count += other.count;
  }

  private QueryException mixed(Object value) {
    return location.wrongType(
        (mean ? "avg" : "sum") + "() needs only numbers or only durations", value);
  }

  @Override
  public @Nullable Object result() {
    if (durations != null) {
      return mean ? calculate(BinaryOp.DIVIDE, durations, count) : durations;
    }
    double real = Double.isFinite(floats) ? floats + roundingErrors : floats;
    double total = carries * 0x1p64 + (double) integers + real;
    if (mean && !Double.isFinite(total)) {
      return scaledFloats / count * 0x1p64;
    }
    if (mean) {
      return count == 0 ? null : total / count;
    }
    if (anyFloat) {
      return total;
    }
    if (carries != 0) {
      throw location.locate(Errors.overflow("The sum"));
    }
    return integers;
  }

  private Object calculate(BinaryOp operator, Object left, Object right) {
    try {
      return requireNonNull(Temporals.arithmetic(operator, left, right));
    } catch (QueryException e) {
      throw location.locate(e);
    }
  }
}
