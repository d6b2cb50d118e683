package org.kithdb.internal.snb.data.generator;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Random choices that depend only on the seed, their purpose and whom they are for. */
final class Dice {
  enum Purpose {
    PERSON,
    PROFILE,
    FRIENDS,
    TRAVEL,
    FORUMS,
    PARAMETERS,
    CENSUS,
    DISTANCES,
    PERSON_FATE,
    FORUM_FATE,
    MESSAGE_FATE,
    FRIENDSHIP_FATE,
    MEMBERSHIP_FATE,
    LIKE_FATE
  }

  private final SplittableRandom random;

  Dice(long seed, Purpose purpose, long subject) {
    random = new SplittableRandom(mix(mix(mix(seed) + purpose.name().hashCode()) + subject));
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  double fraction() {
    return random.nextDouble();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  long between(long from, long until) {
    return until <= from ? from : random.nextLong(from, until);
  }

  /** As {@link #between}, but more often near the start. */
  long early(long from, long until) {
    double root = fraction();
    return from + (long) (Math.max(0, until - from) * root * root * root);
  }

  /** A rank below {@code bound}, by a power law: 0 is the likeliest. */
  int popular(int bound) {
    // Doubles are equally many in each octave, so an even choice of bits favours small values.
    int flatTop = 4;
    long bits = between(Double.doubleToLongBits(flatTop), Double.doubleToLongBits(bound + flatTop));
    return (int) Double.longBitsToDouble(bits) - flatTop;
  }

  /** A log-normal factor with a mean of 1: mostly less, now and then twenty times as much. */
  double weight() {
    double sigma = 0.9;
    return StrictMath.exp(sigma * random.nextGaussian() - sigma * sigma / 2);
  }

  /** One of the two nearest whole numbers, so that the mean is kept. */
  int round(double mean) {
    return (int) (mean + fraction());
  }

  /** A skewed count with this mean. */
  int count(double mean) {
    return round(mean * weight());
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  <T> T popularOf(List<T> choices) {
    return choices.get(popular(choices.size()));
  }

  /** The distinct values among a number of draws. */
  static List<Integer> distinct(int draws, IntSupplier draw) {
    return IntStream.generate(draw).limit(draws).boxed().distinct().toList();
  }
}
