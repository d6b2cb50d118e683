package org.kithdb.internal.bench.storage;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchFolder;
import org.kithdb.internal.bench.Stopwatch;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Pipeline;
import org.kithdb.internal.bench.workload.Update;

/** Compares replaying a log with writing it. */
final class Recovery {
  private static final Options NO_CHECKPOINTS =
      Options.defaults()
          .withCheckpointInterval(Duration.ofMinutes(10))
          .withCheckpointLogBytes(Long.MAX_VALUE);

  private record Written(double seconds, Fingerprint state) {}

  private Recovery() {}

  /** {@code loaded} is a closed database, and stays as it is. */
  static Findings measure(Path loaded, List<Update> updates) {
    // Replay shares the writer's code, so a writer that had to compile it would flatter replay.
    var _ = FileCopy.with(loaded, NO_CHECKPOINTS, (warmUp, _) -> secondsToWrite(warmUp, updates));
    try (var crashed = new ScratchFolder()) {
      Written written =
          FileCopy.with(
              loaded,
              NO_CHECKPOINTS,
              (database, folder) -> {
                double seconds = secondsToWrite(database, updates);
                FileCopy.copy(folder, crashed.path());
                return new Written(seconds, database.read(Fingerprint::of));
              });
      double clean = Stopwatch.secondsToOpen(loaded);
      double replay = Math.max(0, secondsToRecover(crashed.path(), written.state()) - clean);
      String name =
          String.format(Locale.ROOT, "Replaying %,d updates / writing them", updates.size());
      return Findings.of(Figure.ofSeconds(name, replay, written.seconds(), Figure.Goal.atMost(1)));
    }
  }

  private static double secondsToWrite(Database database, List<Update> updates) {
    Target target = Target.inProcess(database);
    return Stopwatch.seconds(() -> Pipeline.apply(updates, target));
  }

  private static double secondsToRecover(Path crashed, Fingerprint expected) {
    long start = System.nanoTime();
    try (Database recovered = Database.open(crashed)) {
      double seconds = Stopwatch.secondsSince(start);
      Fingerprint found = recovered.read(Fingerprint::of);
      if (!found.equals(expected)) {
        throw new KithException(
            "Recovery gave %s instead of %s. Please report this bug.".formatted(found, expected));
      }
      return seconds;
    }
  }
}
