package org.kithdb.acid.isolation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.acid.isolation.History.Entry;
import org.kithdb.internal.engine.Validation;

@Timeout(value = 120, threadMode = SEPARATE_THREAD)
class HistoryTest {
  private static final List<Step> BUMP = List.of(new Step(Step.Kind.BUMP, 1, 2));
  private static final List<Step> SCAN = List.of(new Step(Step.Kind.SCAN, 0, 0));

  /** What a bump answers on the empty graph, and after another. */
  private static final List<Object> FIRST = List.of(List.of(true, 1L));

  private static final List<Object> SECOND = List.of(List.of(false, 32L));
  private static final List<Object> NOBODY = List.of(List.of());
  private static final List<Object> ONE_PERSON = List.of(List.of(1L));

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Rounds.COUNT);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void transactionsOfEveryFormAreStrictlySerializable(long seed, @TempDir Path folder) {
    try (var graph = new KithGraph(folder)) {
      History history = new Recorder(graph).record(seed, 8, 250);

      assertThat(history.entries()).hasSize(8 * 250 + 1);
      history.requireSerial();
      history.requireRealTimeOrder();
      assertThat(graph.db.check().faults()).isEmpty();
    }
  }

  @Test
  void writersThatAreNotValidatedAreFound(@TempDir Path folder) {
    try (var graph = new KithGraph(folder)) {
      Validation.switchOff(graph.db);

      assertFinds("explains", new Recorder(graph).record(1, 8, 100)::requireSerial);
    }
  }

  @Test
  void anyCommitMissingFromARealHistoryIsFound(@TempDir Path folder) {
    try (var graph = new KithGraph(folder)) {
      History history = new Recorder(graph).record(1, 4, 15);
      List<Entry> commits = history.entries().stream().filter(Entry::committed).toList();

      assertThat(commits)
          .isNotEmpty()
          .allSatisfy(
              lost -> {
                var others = new ArrayList<>(history.entries());
                others.remove(lost);
                assertFinds("no gap", new History(history.base(), others)::requireSerial);
              });
    }
  }

  @Test
  void twoCommitsWithOneNumberAreFound() {
    var history =
        historyOf(new Entry(0, true, 1, 3, BUMP, FIRST), new Entry(0, true, 2, 4, BUMP, FIRST));
    assertFinds("no gap or repeat", history::requireSerial);
  }

  @Test
  void lostUpdateIsFound() {
    var first = new Entry(0, true, 1, 3, BUMP, FIRST);
    historyOf(first, new Entry(1, true, 2, 4, BUMP, SECOND)).requireSerial();
    assertFinds("explains", historyOf(first, new Entry(1, true, 2, 4, BUMP, FIRST))::requireSerial);
  }

  @Test
  void readOfAnAbortedChangeIsFound() {
    var aborted = new Entry(0, false, 1, 4, BUMP, FIRST);
    historyOf(aborted, new Entry(0, false, 2, 3, SCAN, NOBODY)).requireSerial();
    assertFinds(
        "explains", historyOf(aborted, new Entry(0, false, 2, 3, SCAN, ONE_PERSON))::requireSerial);
  }

  @Test
  void staleReadAfterAnAcknowledgementIsFound() {
    assertSerialButOutOfTime(
        new Entry(0, true, 1, 2, BUMP, FIRST), new Entry(0, false, 3, 4, SCAN, NOBODY));
  }

  @Test
  void readerBehindAnEarlierReaderIsFound() {
    assertSerialButOutOfTime(
        new Entry(0, true, 1, 6, BUMP, FIRST),
        new Entry(1, false, 2, 3, SCAN, ONE_PERSON),
        new Entry(0, false, 4, 5, SCAN, NOBODY));
  }

  @Test
  void commitNumberedBeforeAnEarlierOneIsFound() {
    assertSerialButOutOfTime(
        new Entry(1, true, 1, 2, BUMP, SECOND), new Entry(0, true, 3, 4, BUMP, FIRST));
  }

  private static void assertSerialButOutOfTime(Entry... entries) {
    History history = historyOf(entries);
    history.requireSerial();
    assertFinds("backwards", history::requireRealTimeOrder);
  }

  private static History historyOf(Entry... entries) {
    return new History(0, List.of(entries));
  }

  private static void assertFinds(String complaint, Runnable check) {
    assertThatThrownBy(check::run)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(complaint);
  }
}
