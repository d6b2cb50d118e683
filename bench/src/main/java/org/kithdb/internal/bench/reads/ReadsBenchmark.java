package org.kithdb.internal.bench.reads;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ResidentMemory;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Stopwatch;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.reads.ReadsResult.AfterUpdates;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.bench.validation.AnswerFile;
import org.kithdb.internal.bench.validation.Comparison;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

/** Loads a data set and times each complex read on it. */
public final class ReadsBenchmark {
  private static final int SHARED_WARM_UPS = 6;

  private record Applied(int updates, double seconds) {}

  private final DataSet data;
  private final ReadSettings settings;
  private final Progress progress;
  private final Options options;
  private final ComplexReads reads;
  private final @Nullable UpdateStreams streams;

  /** Checks that {@code data} has what {@code settings} need, before any long work. */
  public ReadsBenchmark(DataSet data, ReadSettings settings, Progress progress) {
    this.data = data;
    this.settings = settings;
    this.progress = progress;
    options = Options.defaults().withPreload(settings.preload());
    reads = new ComplexReads(data, settings.rows(), settings.language());
    streams = settings.afterUpdates() ? UpdateStreams.of(data) : null;
  }

  /** Measures, and writes the calls with their rows to {@code answers}, unless that is null. */
  public ReadsResult run(@Nullable Path answers) {
    try (var scratch = ScratchDatabase.loadInChild(data, settings.indexing(), options, progress)) {
      Map<Operation, List<Call<?>>> calls = reads.bind(scratch.database());
      Map<Operation, Double> micros = time(List.of(calls)).getFirst();
      Map<Operation, Long> rows = new EnumMap<>(Operation.class);
      calls.forEach(
          (read, pass) -> rows.put(read, pass.stream().mapToLong(call -> call.run().size()).sum()));
      Long residentBytes = ResidentMemory.bytes();
      long diskBytes = scratch.database().footprint().diskBytes();
      if (answers != null) {
        writeAnswers(calls, answers);
      }
      return new ReadsResult(
          micros,
          rows,
          scratch.loadCost().seconds(),
          scratch.openSeconds(),
          diskBytes,
          residentBytes,
          scratch.loadCost().peakResidentBytes(),
          streams == null
              ? null
              : compareWithReload(apply(streams, scratch.target(settings.language())), scratch),
          data.isGenerated(),
          settings,
          Machine.current());
    }
  }

  /** The mean call of each read, on each database. */
  private List<Map<Operation, Double>> time(List<Map<Operation, List<Call<?>>>> databases) {
    List<Map<Operation, Double>> micros = new ArrayList<>();
    databases.forEach(_ -> micros.add(new EnumMap<>(Operation.class)));
    databases.forEach(this::warmUpAll);
    System.gc();
    progress.start("Timing reads", Mix.COMPLEX_READS.size());
    try {
      for (Operation read : Mix.COMPLEX_READS) {
        var lists = databases.stream().map(calls -> requireNonNull(calls.get(read))).toList();
        double[] means = Passes.meanMicros(lists, settings);
        for (int i = 0; i < means.length; i++) {
          micros.get(i).put(read, means[i]);
        }
        progress.advance(1);
      }
    } finally {
      progress.finish();
    }
    return micros;
  }

  /**
   * Lets the JIT compiler catch up with the code that all reads share, which would otherwise be
   * charged to the first of them.
   */
  private void warmUpAll(Map<Operation, List<Call<?>>> calls) {
    long end = System.nanoTime() + (long) (SHARED_WARM_UPS * settings.warmupSeconds() * 1e9);
    do {
      calls.values().forEach(pass -> pass.forEach(Call::run));
    } while (System.nanoTime() < end);
  }

  private static void writeAnswers(Map<Operation, List<Call<?>>> calls, Path file) {
    var answers = new AnswerFile();
    calls.forEach(
        (read, pass) -> pass.forEach(call -> answers.add(read, call.parameters(), call.run())));
    answers.write(file);
  }

  private Applied apply(UpdateStreams all, Target target) {
    UpdateStreams.Prefix stream = Replay.read(all, target, progress);
    if (!stream.complete()) {
      throw new KithException(
          "The updates do not fit in half the heap. Give Java more: KITH_OPTS=-Xmx8g.");
    }
    var replay = new Replay(target, stream.updates());
    long start = System.nanoTime();
    progress.start("Applying updates", replay.remaining());
    try {
      while (replay.remaining() > 0) {
        replay.step();
        progress.advance(1);
      }
      replay.drain();
    } finally {
      progress.finish();
    }
    return new Applied(stream.updates().size(), Stopwatch.secondsSince(start));
  }

  private AfterUpdates compareWithReload(Applied applied, ScratchDatabase updated) {
    try (var reloaded = reload(updated.database())) {
      Map<Operation, List<Call<?>>> onUpdated = reads.bind(updated.database());
      Map<Operation, List<Call<?>>> onReloaded = reads.bind(reloaded.database());
      onUpdated.forEach(
          (read, pass) -> requireSameRows(read, requireNonNull(onReloaded.get(read)), pass));
      List<Map<Operation, Double>> micros = time(List.of(onUpdated, onReloaded));
      return new AfterUpdates(applied.updates, applied.seconds, micros.get(0), micros.get(1));
    }
  }

  private ScratchDatabase reload(Database updated) {
    // Gives the heap that held the updates back before a second graph needs the memory.
    System.gc();
    progress.start("Loading a copy", 1);
    try {
      return ScratchDatabase.copyOf(updated, options);
    } finally {
      progress.finish();
    }
  }

  private static void requireSameRows(
      Operation read, List<Call<?>> reloaded, List<Call<?>> updated) {
    for (int i = 0; i < updated.size(); i++) {
      Call<?> call = updated.get(i);
      Optional<String> difference = Comparison.difference(read, reloaded.get(i).run(), call.run());
      if (difference.isPresent()) {
        throw new KithException(
            "After the updates, %s %s differs from a fresh load: %s. Please report this bug."
                .formatted(read, call.parameters(), difference.get()));
      }
    }
  }
}
