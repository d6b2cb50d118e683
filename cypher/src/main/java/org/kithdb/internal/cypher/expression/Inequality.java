package org.kithdb.internal.cypher.expression;

import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.Outcome;

/** {@code <}, {@code <=}, {@code >} or {@code >=}. Stored instants are compared unboxed. */
record Inequality(Evaluator left, Evaluator right, Outcome wanted, boolean orEqual)
    implements Logic.Condition {
  @Override
  public @Nullable Boolean eval(Frame frame) {
    Outcome outcome = compare(frame);
    return outcome == Outcome.UNKNOWN
        ? null
        : outcome == wanted || (orEqual && outcome == Outcome.EQUAL);
  }

  private Outcome compare(Frame frame) {
    long leftMillis = PropertyLookup.millis(left, frame);
    long rightMillis = PropertyLookup.millis(right, frame);
    if (leftMillis != PropertyLookup.NO_MILLIS
        && rightMillis != PropertyLookup.NO_MILLIS
        && leftMillis != rightMillis) {
      return Outcome.of(Long.compare(leftMillis, rightMillis));
    }
    if (leftMillis != PropertyLookup.NO_MILLIS) {
      Object other = right.eval(frame);
      int sign = bySecond(leftMillis, other);
      return sign != 0 ? Outcome.of(sign) : Comparisons.compare(left.eval(frame), other);
    }
    Object value = left.eval(frame);
    frame.budget.tickFor(value);
    int sign = rightMillis == PropertyLookup.NO_MILLIS ? 0 : bySecond(rightMillis, value);
    return sign != 0 ? Outcome.of(-sign) : Comparisons.compare(value, right.eval(frame));
  }

  /** 0 if the seconds do not tell. */
  private static int bySecond(long millis, @Nullable Object other) {
    return other instanceof ZonedDateTime time
        ? Long.compare(Math.floorDiv(millis, 1000), time.toEpochSecond())
        : 0;
  }
}
