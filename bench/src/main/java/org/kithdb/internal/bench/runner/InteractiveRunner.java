package org.kithdb.internal.bench.runner;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.kithdb.Durability;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.runner.Dispatcher.Phase;
import org.kithdb.internal.bench.runner.RunResult.Ending;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

/**
 * Runs the SNB Interactive mix as the official driver does, flat out or on a schedule: updates in
 * dependency order, complex reads at the scale factor's frequencies, and short reads after them.
 * All input is parsed before the clock starts.
 */
public final class InteractiveRunner {
  /** The warm-up may use one update in this many, so that small data leaves some to measure. */
  private static final int WARM_UP_DIVISOR = 5;

  /** The parsed updates may take one heap byte in this many. */
  private static final int HEAP_DIVISOR = 3;

  private static final long PROGRESS_MILLIS = 200;

  private record Measurement(Tally tally, long nanos, long gcPauseMillis) {}

  private final RunSettings settings;
  private final UpdateStreams streams;
  private final long interleave;
  private final boolean generated;
  private final Mix mix;
  private final Map<Operation, List<Record>> parameters = new EnumMap<>(Operation.class);

  /** Checks that {@code data} has parameters and updates, so call it before a long load. */
  public InteractiveRunner(DataSet data, RunSettings settings) {
    this.settings = settings;
    streams = UpdateStreams.of(data);
    interleave = streams.interleave();
    generated = data.isGenerated();
    mix = generated ? Mix.SF1 : Mix.nearest(interleave);
    for (Operation read : Mix.COMPLEX_READS) {
      parameters.put(read, SubstitutionParameters.read(data, read));
    }
  }

  /** Makes later runs apply the updates alone. */
  public void leaveOutReads() {
    parameters.clear();
  }

  /**
   * Warms up and measures, on a freshly loaded database.
   *
   * @param durability how the target's database was opened, for the report
   * @throws KithException if any operation fails
   */
  public RunResult run(Target target, Durability durability, Progress progress) {
    UpdateStreams.Prefix prefix = readUpdates(target, progress);
    int updates = prefix.updates().size();
    var timeline = new Timeline(prefix.updates(), parameters, mix, interleave);
    // Otherwise the first pauses of the run would be spent copying the runner's own input.
    System.gc();
    var dispatcher = new Dispatcher(timeline, settings.streams());
    if (settings.warmupSeconds() > 0) {
      Phase warmUp = beginPhase(timeline, settings.warmupSeconds(), updates / WARM_UP_DIVISOR);
      measure("Warming up", warmUp, dispatcher, target, progress);
    }
    Phase phase = beginPhase(timeline, settings.seconds(), updates);
    Measurement measured = measure("Measuring", phase, dispatcher, target, progress);
    List<Update> unstarted = dispatcher.backlog();
    long end = phase.schedule().start() + measured.nanos;
    unstarted.forEach(update -> measured.tally.recordStart(update.time(), end));
    Ending exhausted = prefix.complete() ? Ending.END_OF_STREAMS : Ending.HEAP_LIMIT;
    return new RunResult(
        measured.nanos / 1e9,
        timeline.position() < updates || !unstarted.isEmpty() ? Ending.TIME_UP : exhausted,
        settings.timeCompressionRatio() == null ? null : measured.tally.onTimeShare(),
        measured.gcPauseMillis * 1e6 / measured.nanos,
        target.language(),
        durability,
        generated,
        mix.scaleFactor(),
        settings,
        Machine.current(),
        measured.tally.latencies(),
        measured.tally.throughput(measured.nanos));
  }

  private UpdateStreams.Prefix readUpdates(Target target, Progress progress) {
    progress.start("Reading updates", 1);
    try {
      long heapBytes = Runtime.getRuntime().maxMemory() / HEAP_DIVISOR;
      UpdateStreams.Prefix prefix = streams.read(target, settings.streams(), heapBytes);
      progress.advance(1);
      return prefix;
    } finally {
      progress.finish();
    }
  }

  private Phase beginPhase(Timeline timeline, double seconds, int endPosition) {
    double ratio = requireNonNullElse(settings.timeCompressionRatio(), 0.0);
    var schedule = new Schedule(System.nanoTime(), timeline.nextTime(), ratio);
    return new Phase(schedule, (long) Math.ceil(seconds * 1e9), endPosition);
  }

  private Measurement measure(
      String name, Phase phase, Dispatcher dispatcher, Target target, Progress progress) {
    progress.start(name, Math.ceilDiv(phase.nanos(), 1_000_000));
    long gcBefore = Machine.gcPauseMillis();
    Schedule schedule = phase.schedule();
    try (ExecutorService threads =
        Executors.newThreadPerTaskExecutor(Thread.ofPlatform().name("kith-runner-", 0).factory())) {
      List<Future<Tally>> workers = new ArrayList<>();
      for (int seed = 0; seed < settings.threads(); seed++) {
        workers.add(threads.submit(new Worker(target, dispatcher, phase, seed)));
      }
      await(threads, progress);
      long nanos = System.nanoTime() - schedule.start();
      return new Measurement(sum(workers, schedule), nanos, Machine.gcPauseMillis() - gcBefore);
    } finally {
      progress.finish();
    }
  }

  private static void await(ExecutorService threads, Progress progress) {
    threads.shutdown();
    try {
      while (!threads.awaitTermination(PROGRESS_MILLIS, TimeUnit.MILLISECONDS)) {
        progress.advance(PROGRESS_MILLIS);
      }
    } catch (InterruptedException e) {
      threads.shutdownNow();
      Thread.currentThread().interrupt();
      throw new KithException("The run was interrupted.", e);
    }
  }

  private static Tally sum(List<Future<Tally>> finished, Schedule schedule) {
    var sum = new Tally(schedule);
    for (Future<Tally> worker : finished) {
      if (worker.state() == Future.State.FAILED) {
        Throwable cause = worker.exceptionNow();
        throw cause instanceof KithException known ? known : new IllegalStateException(cause);
      }
      sum.add(worker.resultNow());
    }
    return sum;
  }
}
