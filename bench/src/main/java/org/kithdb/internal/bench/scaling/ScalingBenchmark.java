package org.kithdb.internal.bench.scaling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Averages;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.reads.Call;
import org.kithdb.internal.bench.reads.ComplexReads;
import org.kithdb.internal.bench.reads.Replay;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.bench.scaling.Reader.Rate;
import org.kithdb.internal.bench.scaling.ScalingResult.Threads;
import org.kithdb.internal.bench.scaling.ScalingResult.Writer;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

/**
 * Compares a reader alone with one in company. A round is a short phase of each, side by side in
 * time, so that a noisy machine and a growing graph weigh on both alike.
 */
public final class ScalingBenchmark {
  private static final double LONGEST_PHASE_SECONDS = 0.2;
  private static final int FEWEST_ROUNDS = 5;

  /** A reader alone, then beside a thread that did {@code otherPerSecond} of its own work. */
  private record Round(Rate alone, Rate beside, double otherPerSecond) {
    double bothPerSecond() {
      return beside.perSecond() + otherPerSecond;
    }
  }

  private final DataSet data;
  private final double seconds;
  private final int updatesPerSecond;
  private final Language language;
  private final Indexing indexing;
  private final Progress progress;
  private final ComplexReads reads;
  private final UpdateStreams streams;
  private final int rounds;
  private final int warmUpRounds;
  private final double phaseSeconds;

  /** Plans two comparisons of about {@code seconds} each, and checks that the data allows them. */
  public ScalingBenchmark(
      DataSet data,
      double seconds,
      int updatesPerSecond,
      Language language,
      Indexing indexing,
      Progress progress) {
    this.data = data;
    this.seconds = seconds;
    this.updatesPerSecond = updatesPerSecond;
    this.language = language;
    this.indexing = indexing;
    this.progress = progress;
    reads = new ComplexReads(data, ComplexReads.DEFAULT_ROWS, language);
    streams = UpdateStreams.of(data);
    rounds = Math.max(FEWEST_ROUNDS, (int) Math.ceil(seconds / 2 / LONGEST_PHASE_SECONDS));
    warmUpRounds = rounds / 2;
    phaseSeconds = seconds / 2 / rounds;
  }

  /** Loads the data and measures. */
  public ScalingResult run() {
    Options options = Options.defaults().withPreload(true);
    try (var scratch = ScratchDatabase.loadInChild(data, indexing, options, progress);
        ExecutorService other = Executors.newSingleThreadExecutor()) {
      Map<Operation, List<Call<?>>> calls = reads.bind(scratch.database());
      var reader = new Reader(calls, 0);
      Threads threads = besideReader(reader, new Reader(calls, 0.5), other);
      Target target = scratch.target(language);
      var replay = new Replay(target, Replay.read(streams, target, progress).updates());
      Writer writer = besideWriter(reader, replay, other);
      return new ScalingResult(
          threads,
          writer,
          seconds,
          language,
          options.durability(),
          data.isGenerated(),
          Machine.current());
    }
  }

  private Threads besideReader(Reader first, Reader second, ExecutorService other) {
    List<Round> measured =
        repeat(
            "Two readers",
            () -> {
              Rate alone = first.read(phaseSeconds);
              var company = CompletableFuture.supplyAsync(() -> second.read(phaseSeconds), other);
              Rate beside = first.read(phaseSeconds);
              return Optional.of(new Round(alone, beside, company.join().perSecond()));
            });
    return new Threads(
        measured.size(),
        median(measured, round -> round.alone.perSecond()),
        median(measured, Round::bothPerSecond),
        median(measured, round -> round.bothPerSecond() / round.alone.perSecond()));
  }

  private Writer besideWriter(Reader reader, Replay replay, ExecutorService other) {
    int share = Math.max(1, replay.remaining() / (warmUpRounds + rounds + 1));
    List<Round> measured =
        repeat("A reader and a writer", () -> writerRound(reader, replay, share, other));
    if (measured.isEmpty()) {
      throw new KithException(
          data.graph() + ": the updates ran out during the warm-up. Use a larger data set.");
    }
    return new Writer(
        measured.size(),
        median(measured, round -> round.alone.perSecond()),
        median(measured, round -> round.beside.perSecond()),
        median(measured, Round::otherPerSecond),
        median(measured, round -> round.alone.perSecond() / round.beside.perSecond()),
        median(measured, round -> round.alone.perCpuSecond() / round.beside.perCpuSecond()));
  }

  /** Empty if the updates ran out, as the writer was then idle for part of its phase. */
  private Optional<Round> writerRound(
      Reader reader, Replay replay, int share, ExecutorService other) {
    Rate alone = reader.read(phaseSeconds);
    var writer = new BusyWriter(replay, share, updatesPerSecond, other);
    Rate beside = reader.read(phaseSeconds, writer::usedShare);
    var round = new Round(alone, beside, writer.stop());
    return replay.remaining() == 0 ? Optional.empty() : Optional.of(round);
  }

  /** The rounds after the warm-up, up to the first that is empty. */
  private List<Round> repeat(String task, Supplier<Optional<Round>> round) {
    System.gc();
    progress.start(task, warmUpRounds + rounds);
    try {
      List<Round> all = new ArrayList<>();
      while (all.size() < warmUpRounds + rounds) {
        Optional<Round> next = round.get();
        if (next.isEmpty()) {
          break;
        }
        all.add(next.get());
        progress.advance(1);
      }
      return all.stream().skip(warmUpRounds).toList();
    } finally {
      progress.finish();
    }
  }

  private static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
    return Averages.median(rounds.stream().mapToDouble(figure));
  }
}
