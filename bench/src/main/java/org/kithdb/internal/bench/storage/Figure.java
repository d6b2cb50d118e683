package org.kithdb.internal.bench.storage;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One amount against another from the same run.
 *
 * @param name what is compared with what
 * @param unit of both amounts
 * @param value the amount in question
 * @param against the amount that it is compared with
 * @param target what their ratio should be, or null if it only informs
 */
public record Figure(
    String name, String unit, double value, double against, @Nullable Goal target) {
  /** Which side of its limit a ratio should be on. */
  public enum Side {
    AT_MOST,
    AT_LEAST
  }

  /** A bound on a ratio. */
  public record Goal(Side side, double limit) {
    static Goal atMost(double limit) {
      return new Goal(Side.AT_MOST, limit);
    }

    static Goal atLeast(double limit) {
      return new Goal(Side.AT_LEAST, limit);
    }

    /** Whether {@code ratio} is within it. */
    public boolean isMetBy(double ratio) {
      return side == Side.AT_MOST ? ratio <= limit : ratio >= limit;
    }

    @Override
    public String toString() {
      return (side == Side.AT_MOST ? "at most " : "at least ") + limit + "×";
    }
  }

  static Figure ofSeconds(String name, double value, double against, @Nullable Goal target) {
    return new Figure(name, "ms", value * 1000, against * 1000, target);
  }

  static Figure ofBytes(String name, long value, long against, @Nullable Goal target) {
    return new Figure(name, "MiB", value / Space.MEBIBYTE, against / Space.MEBIBYTE, target);
  }

  /** The value over what it is compared with; 1 if both are 0. */
  @JsonProperty
  public double ratio() {
    return value == against ? 1 : value / against;
  }
}
