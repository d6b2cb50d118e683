package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoresTest {
  @Test
  void powerIsAnHourOverTheGeometricMeanOfTheWritesAndThirtyCallsOfEachVariant() {
    // 30 calls take 3 s and 9 s, and the cube root of 8 × 3 × 9 is 6.
    assertThat(Scores.power(8, List.of(0.1, 0.3), 10)).isCloseTo(6000, within(1e-6));
  }

  @Test
  void writesAreOneOfTwentyNineFactors() {
    List<Double> aSecondEach = Collections.nCopies(Variant.ALL.size(), 1.0 / 30);
    assertThat(Scores.power(1 << 29, aSecondEach, 100)).isCloseTo(180_000, within(1e-6));
  }

  @Test
  void throughputIsTheBatchesThatFitInADayAfterTheLoad() {
    // 22 hours remain, at 3 batches in 1.5 hours.
    assertThat(Scores.throughput(7200, 3, 5400, 30)).isCloseTo(44 * 30, within(1e-9));
  }
}
