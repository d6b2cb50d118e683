package org.kithdb.internal.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.FunctionTarget;
import org.kithdb.internal.bench.JsonFile;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.model.Model;
import org.kithdb.internal.bench.runner.RunResult.Ending;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

@Timeout(120)
class InteractiveRunnerTest {
  private static final RunSettings TO_THE_END = new RunSettings(2, 1000, 0, 64, null);

  private final DataSet data = SampleData.get();
  private final List<Update> updates = SampleData.updates(1);
  private final Model model = new Model(data);

  /** Knows only which forum a loaded message is in, so no short reads follow complex ones. */
  private final FunctionTarget idle =
      (operation, parameters) ->
          operation == Operation.IS6 ? model.call(operation, parameters) : List.of();

  @Test
  void flatOutRunKeepsTheMixAndStopsAtTheEndOfTheStreams(@TempDir Path folder) throws IOException {
    RunResult result;
    Path files;
    try (var kith = ScratchDatabase.load(data, Options.defaults(), Progress.NONE)) {
      files = kith.folder();
      result = run(kith.target(), TO_THE_END);
    }

    assertThat(files.getParent()).doesNotExist();
    assertThat(count(result, Operation.INS1, Operation.INS8)).isEqualTo(updates.size());
    long span = updates.getLast().time() - updates.getFirst().time();
    long interleave = UpdateStreams.of(data).interleave();
    for (Operation read : Mix.COMPLEX_READS) {
      assertThat(count(result, read, read))
          .as(read.name())
          .isEqualTo((span - 1) / (interleave * Mix.SF1.frequency(read)));
    }
    assertThat(
            (double) count(result, Operation.IS1, Operation.IS7)
                / count(result, Operation.IC1, Operation.IC14))
        .isCloseTo(ShortReadsTest.MEAN_CHAIN, withinPercentage(10));
    assertThat(result.ending()).isEqualTo(Ending.END_OF_STREAMS);
    assertThat(result.report())
        .contains("end of the update streams", "Commits: durable", "Kith's generator", "SF1");

    JsonFile.write(folder.resolve("result.json"), result);
    JsonNode json = new ObjectMapper().readTree(folder.resolve("result.json").toFile());
    assertThat(json.get("operations").asLong())
        .isEqualTo(count(result, Operation.IC1, Operation.INS8));
    assertThat(json.get("ops_per_second").asDouble())
        .isEqualTo(result.operations() / result.seconds());
    assertThat(json.get("mean_us").fieldNames())
        .toIterable()
        .containsExactlyElementsOf(Arrays.stream(Operation.values()).map(Enum::name).toList());
  }

  @Test
  void updateWaitsForWhatItNeedsWhileOtherStreamsGoOn() {
    var disk = new SlowDisk(idle, operation -> operation == Operation.INS1 ? 20_000 : 200);

    RunResult result = run(disk, TO_THE_END);

    assertThat(disk.startedTooEarly).isEmpty();
    assertThat(disk.mostInFlight)
        .hasValueBetween(TO_THE_END.threads() + 1, TO_THE_END.streams() + 1);
    assertThat(count(result, Operation.INS1, Operation.INS8)).isEqualTo(updates.size());
    assertThat(result.meanUs().get(Operation.INS1))
        .as("latency until acknowledged")
        .isGreaterThan(19_000);
  }

  @Test
  void readsDoNotRunAheadOfSlowUpdates() {
    RunResult result = run(new SlowDisk(idle, _ -> 10_000), new RunSettings(2, 0.2, 0, 1, null));

    long inserted = count(result, Operation.INS1, Operation.INS8);
    long span =
        updates.get((int) inserted + Dispatcher.BACKLOG_PER_STREAM).time()
            - updates.getFirst().time();
    assertThat(result.ending()).isEqualTo(Ending.TIME_UP);
    assertThat(count(result, Operation.IC11, Operation.IC11))
        .isLessThanOrEqualTo(
            span / (UpdateStreams.of(data).interleave() * Mix.SF1.frequency(Operation.IC11)));
  }

  @Test
  void readsCanBeLeftOut() {
    var runner = new InteractiveRunner(data, TO_THE_END);
    runner.leaveOutReads();

    RunResult result = runner.run(idle, Durability.SYNCED, Progress.NONE);

    assertThat(result.operations())
        .isEqualTo(count(result, Operation.INS1, Operation.INS8))
        .isEqualTo(updates.size());
  }

  @Test
  void warmUpIsNotCountedAndLeavesMostUpdates() {
    RunResult result = run(idle, new RunSettings(2, 1000, 1000, 64, null));

    assertThat(count(result, Operation.INS1, Operation.INS8))
        .isEqualTo(updates.size() - updates.size() / 5);
  }

  @Test
  void scheduleHoldsOperationsBackAndThroughputAddsUp() {
    double spanSeconds = (updates.getLast().time() - updates.getFirst().time()) / 1e3;

    RunResult result = run(idle, new RunSettings(2, 1000, 0, 64, 0.5 / spanSeconds));

    assertThat(result.seconds()).isGreaterThan(0.499);
    assertThat(result.report()).contains("started on time");
    double total = 0;
    double from = 0;
    for (RunResult.Interval interval : result.throughput()) {
      total += interval.opsPerSecond() * (interval.endSeconds() - from);
      from = interval.endSeconds();
    }
    assertThat(total).isCloseTo((double) result.operations(), withinPercentage(0.001));
  }

  @Test
  void onTimeMeansAtMostASecondLate() {
    var tally = new Tally(new Schedule(0, 5_000, 0.5));
    long dueAt = 1_000_000_000;

    tally.recordStart(7_000, dueAt + 1_000_000_000);
    tally.recordStart(7_000, dueAt + 1_000_000_001);

    assertThat(tally.onTimeShare()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @EnumSource(names = {"IC5", "INS7"})
  void failedOperationFailsTheRun(Operation broken) {
    FunctionTarget target =
        (operation, parameters) -> {
          if (operation == broken) {
            throw new KithException("The disk is full.");
          }
          return idle.call(operation, parameters);
        };

    assertThatThrownBy(() -> run(target, TO_THE_END))
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(broken + " Parameters[", "failed: The disk is full.");
  }

  @Test
  void failedSyncFailsTheRun() {
    var target =
        new FunctionTarget() {
          @Override
          public List<? extends Record> call(Operation operation, Record parameters) {
            return idle.call(operation, parameters);
          }

          @Override
          public CompletableFuture<List<? extends Record>> callAsync(
              Operation operation, Record parameters) {
            return CompletableFuture.supplyAsync(
                () -> {
                  throw new KithException("The sync failed.");
                });
          }
        };

    assertThatThrownBy(() -> run(target, TO_THE_END))
        .hasMessageEndingWith("failed: The sync failed.");
  }

  private RunResult run(Target target, RunSettings settings) {
    return new InteractiveRunner(data, settings).run(target, Durability.SYNCED, Progress.NONE);
  }

  private static long count(RunResult result, Operation first, Operation last) {
    return EnumSet.range(first, last).stream()
        .filter(result.latency()::containsKey)
        .mapToLong(operation -> result.latency().get(operation).count())
        .sum();
  }
}
