package org.kithdb.acid.isolation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = SEPARATE_THREAD)
class AnomalyTest {
  @TempDir Path folder;

  static Stream<Arguments> rounds() {
    return IntStream.rangeClosed(1, Rounds.COUNT)
        .boxed()
        .flatMap(round -> Stream.of(Anomaly.values()).map(anomaly -> Arguments.of(anomaly, round)));
  }

  @ParameterizedTest(name = "{0}, round {1}")
  @MethodSource("rounds")
  void isAbsentWhenThreadsRace(Anomaly anomaly) {
    requireAbsent(anomaly, new Pace.Free());
  }

  @ParameterizedTest
  @EnumSource
  void isAbsentWhenReadersRunAtEveryStepOfEveryWriter(Anomaly anomaly) {
    requireAbsent(anomaly, new Pace.Lockstep());
  }

  @ParameterizedTest(name = "{0}, round {1}")
  @MethodSource("rounds")
  void isAbsentOverTheWire(Anomaly anomaly) {
    try (var graph = new KithGraph(folder);
        var remote = new RemoteGraph(graph)) {
      anomaly.requireAbsent(remote, new Pace.Free());
      assertThat(graph.db.check().faults()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void isFoundInADatabaseThatHasIt(Anomaly anomaly) {
    var weak = new WeakGraph(anomaly.cause);
    assertThatThrownBy(() -> anomaly.requireAbsent(weak, new Pace.Lockstep()))
        .isInstanceOf(AssertionError.class);
  }

  private void requireAbsent(Anomaly anomaly, Pace pace) {
    try (var graph = new KithGraph(folder)) {
      anomaly.requireAbsent(graph, pace);
      assertThat(graph.db.check().faults()).isEmpty();
    }
  }
}
