package org.kithdb.internal.bench.bi;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Averages;
import org.kithdb.internal.bench.ResidentMemory;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.bi.Block.TimedRead;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** Loads, runs the power test, times its reads again warmed up, then runs the throughput test. */
public final class BiBenchmark {
  private static final int LDBC_SCALE_FACTOR = 30;

  /** The times of a block, without its answers. */
  private record Times(double writes, double reads, double whole) {}

  private final DataSet data;
  private final BiSettings settings;
  private final Progress progress;
  private final Batches batches;
  private final List<LocalDate> days;
  private final ParameterFiles parameters;
  private final @Nullable ResultFiles files;

  /** Reads the parameters, and starts LDBC's two files in {@code results} unless that is null. */
  public BiBenchmark(DataSet data, BiSettings settings, @Nullable Path results, Progress progress) {
    this.data = data;
    this.settings = settings;
    this.progress = progress;
    batches = Batches.of(data);
    days = batches.days().stream().limit(settings.batches()).toList();
    if (days.isEmpty()) {
      throw new KithException(
          data.graph() + ": no batches. Put \"inserts\" and \"deletes\" beside this folder.");
    }
    parameters = new ParameterFiles(data);
    files = results == null ? null : new ResultFiles(results, settings.scaleFactor());
  }

  /** Runs on a scratch database that is opened with {@code options}. */
  public BiResult run(Options options) {
    try (var scratch = ScratchDatabase.loadInChild(data, settings.indexing(), options, progress)) {
      double loadSeconds = scratch.loadSeconds();
      List<Request> requests = parameters.ofBatch(0, settings.rows());
      Block power =
          Block.disjoint(
              scratch.database(), settings.language(), batches, days.getFirst(), requests);
      List<Times> times = new ArrayList<>(List.of(note("power", power)));
      WarmMeans warm = WarmMeans.measure(scratch.database(), requests, settings, progress);
      Map<String, Double> means = warm.allThreads();
      List<Times> throughput = throughputTest(scratch.database());
      times.addAll(throughput);
      double window = throughput.stream().mapToDouble(Times::whole).sum();
      Double scale = settings.scaleFactor();
      return new BiResult(
          settings,
          options.scanThreads(),
          loadSeconds,
          times.stream().map(Times::writes).toList(),
          times.stream().map(Times::reads).toList(),
          means,
          Averages.geometricMean(means.values()),
          settings.scaling() ? warm.oneThread() : null,
          byVariant(power, summingInt(read -> read.rows().size())),
          scale == null ? null : powerScore(power, scale),
          scale == null || throughput.isEmpty()
              ? null
              : Scores.throughput(loadSeconds, throughput.size(), window, scale),
          peakResidentBytes(scratch),
          remarks(window));
    }
  }

  private List<Times> throughputTest(Database database) {
    List<Times> times = new ArrayList<>();
    progress.start("Throughput test", days.size() - 1);
    for (int batch = 1; batch < days.size(); batch++) {
      List<Request> requests = parameters.ofBatch(batch, settings.rows());
      Block block =
          settings.concurrent()
              ? Block.concurrent(database, settings.language(), batches, days.get(batch), requests)
              : Block.disjoint(database, settings.language(), batches, days.get(batch), requests);
      times.add(note("throughput", block));
      progress.advance(1);
    }
    progress.finish();
    return times;
  }

  private Times note(String test, Block block) {
    if (files != null) {
      files.add(test, block);
    }
    return new Times(block.writeSeconds(), block.readSeconds(), block.seconds());
  }

  private static double powerScore(Block power, double scaleFactor) {
    Map<String, Double> means = byVariant(power, averagingDouble(TimedRead::seconds));
    return Scores.power(power.writeSeconds(), means.values(), scaleFactor);
  }

  private static <T> Map<String, T> byVariant(Block block, Collector<TimedRead, ?, T> summary) {
    return block.reads().stream()
        .collect(groupingBy(read -> read.request().variant().name(), LinkedHashMap::new, summary));
  }

  private static @Nullable Long peakResidentBytes(ScratchDatabase scratch) {
    Long loading = scratch.loadCost().peakResidentBytes();
    Long running = ResidentMemory.peakBytes();
    return loading == null || running == null ? null : Math.max(loading, running);
  }

  private List<String> remarks(double windowSeconds) {
    List<String> remarks = new ArrayList<>();
    remarks.add(
        "These are not LDBC benchmark results. Nobody audited them, and LDBC does not allow the"
            + " warm-up that follows the power test.");
    if (settings.language() == Language.JAVA) {
      remarks.add("LDBC requires reads in a query language, which --cypher runs in place of Java.");
    }
    Double scale = settings.scaleFactor();
    if (scale == null) {
      remarks.add("There are no scores, as the scale factor is unknown. Give --scale.");
    } else if (scale < LDBC_SCALE_FACTOR) {
      remarks.add("LDBC requires a scale factor of at least %s.".formatted(LDBC_SCALE_FACTOR));
    }
    if (days.size() == 1) {
      remarks.add("Only the power test ran. LDBC also requires an hour's throughput test.");
    } else if (windowSeconds < Scores.HOUR) {
      remarks.add("The throughput test was shorter than the hour that LDBC requires.");
    }
    if (settings.rows() != BiSettings.LDBC_ROWS) {
      remarks.add(
          "LDBC requires %s calls of each variant in a batch, not %s."
              .formatted(BiSettings.LDBC_ROWS, settings.rows()));
    }
    List<String> lacking = parameters.shorterThan(settings.rows());
    if (!lacking.isEmpty()) {
      remarks.add(
          "Fewer than %s parameter rows exist for %s. Rows repeat, and a variant with none is left out."
              .formatted(settings.rows(), String.join(", ", lacking)));
    }
    return remarks;
  }
}
