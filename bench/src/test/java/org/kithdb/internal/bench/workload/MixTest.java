package org.kithdb.internal.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixTest {
  @ParameterizedTest
  @CsvSource({"895969, 1", "48607, 1", "4384, 1", "1500, 3", "480, 10", "150, 30", "4, 1000"})
  void scaleFactorFollowsFromTheGapBetweenUpdatesAndIsAtLeastOne(long interleave, int scale) {
    assertThat(Mix.nearest(interleave).scaleFactor()).isEqualTo(scale);
  }
}
