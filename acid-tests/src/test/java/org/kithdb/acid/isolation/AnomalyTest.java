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
import org.kithdb.internal.engine.Validation;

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
  void isAbsentWhenOthersRunAtEveryStepOfEveryWriter(Anomaly anomaly) {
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

  @ParameterizedTest(name = "{0}, round {1}")
  @MethodSource("rounds")
  void isAbsentOverBolt(Anomaly anomaly) {
    try (var graph = new BoltGraph(folder)) {
      anomaly.requireAbsent(graph, new Pace.Free());
      assertThat(graph.db.check().faults()).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("org.kithdb.acid.isolation.Anomaly#ofUnvalidatedWriters")
  void isFoundInProcessWithoutValidation(Anomaly anomaly) {
    try (var graph = new KithGraph(folder)) {
      Validation.switchOff(graph.db);
      assertFound(anomaly, graph);
    }
  }

  @ParameterizedTest
  @MethodSource("org.kithdb.acid.isolation.Anomaly#ofUnvalidatedWriters")
  void isFoundOverBoltWithoutValidation(Anomaly anomaly) {
    try (var graph = new BoltGraph(folder)) {
      Validation.switchOff(graph.db);
      assertFound(anomaly, graph);
    }
  }

  @ParameterizedTest
  @EnumSource
  void isFoundInADatabaseThatHasIt(Anomaly anomaly) {
    assertFound(anomaly, new WeakGraph(anomaly.cause));
  }

  private static void assertFound(Anomaly anomaly, Graph graph) {
    assertThatThrownBy(() -> anomaly.requireAbsent(graph, new Pace.Lockstep()))
        .isInstanceOf(AssertionError.class);
  }

  private void requireAbsent(Anomaly anomaly, Pace pace) {
    try (var graph = new KithGraph(folder)) {
      anomaly.requireAbsent(graph, pace);
      assertThat(graph.db.check().faults()).isEmpty();
    }
  }
}
