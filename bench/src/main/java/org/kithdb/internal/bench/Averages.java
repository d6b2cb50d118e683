package org.kithdb.internal.bench;

import java.util.Collection;
import java.util.stream.DoubleStream;

/** Averages of at least one measurement. */
public final class Averages {
  private Averages() {}

  /** The middle value, or the greater of the two in the middle. */
  public static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted[sorted.length / 2];
  }

  /** The geometric mean of positive values. */
  public static double geometricMean(Collection<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
