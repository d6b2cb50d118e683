package org.kithdb.internal.bench.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Stopwatch;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.bench.storage.StorageSettings.Part;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** Runs the measurements that were asked for, each on databases of its own. */
public final class StorageBenchmark {
  /** More than the mean heap that a parsed update takes. */
  private static final int UPDATE_BYTES = 400;

  private final StorageSettings settings;
  private final Progress progress;

  /** Prepares a run. */
  public StorageBenchmark(StorageSettings settings, Progress progress) {
    this.settings = settings;
    this.progress = progress;
  }

  /** Measures. {@code data} may be null unless the settings {@link StorageSettings#needsData}. */
  public StorageResult run(@Nullable DataSet data) {
    List<Findings> all = new ArrayList<>();
    if (settings.needsData()) {
      all.addAll(onData(requireNonNull(data)));
    }
    if (wants(Part.CHURN)) {
      all.add(during("Churning", () -> Churn.measure(settings.rounds())));
    }
    if (wants(Part.HUB)) {
      all.add(
          during(
              "Deleting edges", () -> HubDeletes.measure(settings.hubEdges(), settings.deletes())));
    }
    if (wants(Part.GROWTH)) {
      all.add(during("Adding keys", () -> KeyGrowth.measure(settings.keys())));
    }
    return new StorageResult(
        all.stream().flatMap(found -> found.figures().stream()).toList(),
        all.stream().flatMap(found -> found.spaces().stream()).toList(),
        settings,
        data != null && data.isGenerated(),
        Machine.current());
  }

  private List<Findings> onData(DataSet data) {
    long recovered = wants(Part.RECOVERY) ? settings.updates() : 0;
    long paced = wants(Part.SNAPSHOT) ? LongSnapshot.updatesWanted(settings) : 0;
    long needed = Math.max(recovered, paced);
    UpdateStreams streams = needed == 0 ? null : UpdateStreams.of(data);
    List<Findings> all = new ArrayList<>();
    // Another JVM loads, so that the first opening finds none of the engine loaded or compiled.
    try (var loaded =
        ScratchDatabase.loadInChild(data, settings.indexing(), Options.defaults(), progress)) {
      // Splitting the streams takes a short read, which in Java needs derived data.
      Target lookups =
          loaded.target(settings.indexing() == Indexing.FULL ? Language.JAVA : Language.CYPHER);
      List<Update> updates = streams == null ? List.of() : read(streams, lookups, needed);
      loaded.database().close();
      if (wants(Part.OPEN)) {
        all.add(opening(loaded));
      }
      if (wants(Part.RECOVERY)) {
        all.add(
            during(
                "Recovering", () -> Recovery.measure(loaded.folder(), first(recovered, updates))));
      }
      if (wants(Part.SNAPSHOT)) {
        var snapshot = new LongSnapshot(first(paced, updates), settings.seconds());
        all.add(during("Holding a snapshot", () -> snapshot.measure(loaded.folder())));
      }
    }
    return all;
  }

  private static Findings opening(ScratchDatabase closed) {
    double load = closed.loadCost().seconds();
    double again = Stopwatch.secondsToOpen(closed.folder());
    Figure.Goal goal = Figure.Goal.atMost(0.1);
    return Findings.of(
        Figure.ofSeconds("First opening in a JVM / loading", closed.openSeconds(), load, goal),
        Figure.ofSeconds("Opening again / loading", again, load, goal));
  }

  /** Reads at least {@code count} updates, unless the streams or half the heap run out first. */
  private List<Update> read(UpdateStreams streams, Target loaded, long count) {
    long most = Runtime.getRuntime().maxMemory() / 2;
    for (long budget = count * UPDATE_BYTES; ; budget *= 2) {
      long bytes = Math.min(budget, most);
      UpdateStreams.Prefix read = during("Reading updates", () -> streams.read(loaded, 1, bytes));
      if (read.complete() || read.updates().size() >= count || bytes == most) {
        return List.copyOf(first(count, read.updates()));
      }
    }
  }

  private static List<Update> first(long count, List<Update> updates) {
    return updates.subList(0, (int) Math.min(count, updates.size()));
  }

  private boolean wants(Part part) {
    return settings.parts().contains(part);
  }

  private <T> T during(String task, Supplier<T> work) {
    progress.start(task, 1);
    try {
      return work.get();
    } finally {
      progress.finish();
    }
  }
}
