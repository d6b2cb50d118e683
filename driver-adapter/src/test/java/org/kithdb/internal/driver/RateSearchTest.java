package org.kithdb.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RateSearchTest {
  @Test
  void settlesJustUnderTheLimitFromAGuessOnEitherSide() {
    for (long limit : new long[] {1, 900, 9_999, 10_000, 23_000}) {
      assertThat(fastestPassing(10_000, limit)).isBetween((long) Math.ceil(limit * 0.97), limit);
    }
  }

  @Test
  void endsWithoutTryingZeroWhenNothingPasses() {
    assertThat(fastestPassing(10_000, 0)).isZero();
    assertThat(fastestPassing(0.2, 0)).isZero();
  }

  private static long fastestPassing(double guess, long limit) {
    var search = new RateSearch(guess);
    long fastest = 0;
    for (int trial = 0; !search.isSettled(); trial++) {
      assertThat(trial).isLessThan(20);
      long rate = search.next();
      assertThat(rate).isGreaterThan(fastest);
      search.record(rate <= limit);
      if (rate <= limit) {
        fastest = rate;
      }
    }
    return fastest;
  }
}
