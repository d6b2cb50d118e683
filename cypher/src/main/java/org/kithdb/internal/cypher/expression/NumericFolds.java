package org.kithdb.internal.cypher.expression;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.Errors;

/** The statistics of numbers, other than their {@link Sum} and mean. */
final class NumericFolds {
  private NumericFolds() {}

  /** The standard deviation, by Welford's method. It is 0 for fewer than two numbers. */
  static final class Deviation extends Fold {
    private final ExpressionLocation location;
    private final boolean ofSample;
    private long count;
    private double mean;
    private double squares;

    Deviation(Evaluator input, ExpressionLocation location, boolean ofSample) {
      super(input);
      this.location = location;
      this.ofSample = ofSample;
    }

    @Override
    long take(Object value, Frame frame) {
      if (!(value instanceof Number number)) {
        throw location.wrongType("A standard deviation needs numbers", value);
      }
      double distance = number.doubleValue() - mean;
      count++;
      mean += distance / count;
      squares += distance * (number.doubleValue() - mean);
      return 0;
    }

    @Override
    public Object result() {
      return count < 2 ? 0.0 : Math.sqrt(squares / (ofSample ? count - 1 : count));
    }
  }

  /**
   * The value at a fraction of the way through the sorted numbers. The first row gives the
   * fraction.
   */
  static final class Percentile extends Fold {
    private static final int NUMBER_BYTES = 32;

    private final Evaluator fractions;
    private final ExpressionLocation location;
    private final boolean interpolates;
    private final List<Number> numbers = new ArrayList<>();
    private double fraction;

    Percentile(
        Evaluator input, Evaluator fractions, ExpressionLocation location, boolean interpolates) {
      super(input);
      this.fractions = fractions;
      this.location = location;
      this.interpolates = interpolates;
    }

    @Override
    long take(Object value, Frame frame) {
      if (numbers.isEmpty()) {
        fraction = number(fractions.eval(frame)).doubleValue();
        if (!(fraction >= 0 && fraction <= 1)) {
          throw location.locate(
              Errors.outOfRange(
                  "A percentile needs a fraction from 0.0 to 1.0, but was given "
                      + fraction
                      + "."));
        }
      }
      numbers.add(number(value));
      return NUMBER_BYTES;
    }

    private Number number(@Nullable Object value) {
      if (value instanceof Number number) {
        return number;
      }
      throw location.wrongType("A percentile needs numbers", value);
    }

    @Override
    public @Nullable Object result() {
      if (numbers.isEmpty()) {
        return null;
      }
      numbers.sort(Comparisons::order);
      if (!interpolates) {
        // In decimal, since 0.07 * 100 is more than 7 in binary.
        int rank =
            BigDecimal.valueOf(fraction)
                .multiply(BigDecimal.valueOf(numbers.size()))
                .setScale(0, RoundingMode.CEILING)
                .intValue();
        return numbers.get(Math.max(0, rank - 1));
      }
      double position = fraction * (numbers.size() - 1);
      double below = numbers.get((int) position).doubleValue();
      double above = numbers.get((int) Math.ceil(position)).doubleValue();
      double share = position - (int) position;
      if (below == above) {
        return below;
      }
      return Double.isFinite(above - below)
          ? below + share * (above - below)
          : (1 - share) * below + share * above;
    }
  }
}
