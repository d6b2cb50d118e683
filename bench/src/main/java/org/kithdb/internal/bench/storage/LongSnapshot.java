package org.kithdb.internal.bench.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.locks.LockSupport;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Stopwatch;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Pipeline;
import org.kithdb.internal.bench.workload.Update;

/**
 * Applies the same updates to two copies of a database, one of them under a reader's snapshot.
 *
 * <pre>
 * | warm-up, flat out | at a steady pace, for the whole time | as many again, flat out |
 *                     ^ the snapshot opens                   ^ it closes
 * </pre>
 *
 * The updates make the graph grow, so only the other copy can tell what the snapshot cost.
 */
final class LongSnapshot {
  /** The phases' lengths are 1 to 5 to 5. */
  private static final int SHARES = 11;

  private static final int PACED_SHARES = 5;

  /** An idle database frees memory in the background, within a few tenths of a second. */
  private static final long SETTLING_NANOS = 300_000_000;

  private record Pace(double perSecond, double longestWaitSeconds) {}

  private record Run(Pace pace, Space before, Space atEnd, Space settled, Space last) {
    long growth() {
      return last.graphBytes() - before.graphBytes();
    }

    Space.Series series(String title) {
      return new Space.Series(title, List.of(before, atEnd, settled, last));
    }
  }

  private final List<Update> warmUp;
  private final List<Update> paced;
  private final List<Update> further;
  private final double seconds;

  /** With fewer updates than it {@linkplain #updatesWanted wants}, the pace is slower. */
  LongSnapshot(List<Update> updates, double seconds) {
    int share = updates.size() / SHARES;
    if (share == 0) {
      throw new KithException(
          "The snapshot's measurement needs at least %s updates. Use a larger data set."
              .formatted(SHARES));
    }
    warmUp = updates.subList(0, share);
    paced = updates.subList(share, share * (1 + PACED_SHARES));
    further = updates.subList(share * (1 + PACED_SHARES), share * SHARES);
    this.seconds = seconds;
  }

  static long updatesWanted(StorageSettings settings) {
    return (long) Math.ceil(settings.rate() * settings.seconds() / PACED_SHARES) * SHARES;
  }

  /** {@code loaded} is a closed database, and stays as it is. */
  Findings measure(Path loaded) {
    Run free = FileCopy.with(loaded, Options.defaults(), (database, _) -> run(database, false));
    Run held = FileCopy.with(loaded, Options.defaults(), (database, _) -> run(database, true));
    double wait = held.pace().longestWaitSeconds();
    return new Findings(
        List.of(
            new Figure(
                "Updates under a snapshot / without",
                "a second",
                held.pace().perSecond(),
                free.pace().perSecond(),
                Figure.Goal.atLeast(0.95)),
            Figure.ofSeconds(
                "Longest wait under it / without", wait, free.pace().longestWaitSeconds(), null),
            Figure.ofSeconds(
                "Longest wait under it / the time it is held",
                wait,
                seconds,
                Figure.Goal.atMost(0.05)),
            Figure.ofBytes(
                "Memory once it is closed / without",
                held.settled().memoryBytes(),
                free.settled().memoryBytes(),
                Figure.Goal.atMost(1.1)),
            Figure.ofBytes(
                "Graph after as many updates again / once it is closed",
                held.last().graphBytes(),
                held.settled().graphBytes(),
                Figure.Goal.atMost(1.1)),
            Figure.ofBytes("Growth of the graph / without", held.growth(), free.growth(), null)),
        List.of(free.series("Without a snapshot"), held.series("With a snapshot")));
  }

  private Run run(Database database, boolean holding) {
    Target target = Target.inProcess(database);
    Pipeline.apply(warmUp, target);
    settle();
    Space before = Space.of("Before", database);
    Pace pace;
    Space atEnd;
    try (OpenReadTx reader = holding ? database.beginRead() : null) {
      Fingerprint seen = database.read(Fingerprint::of);
      pace = applyAtPace(target);
      atEnd = Space.of("At the end", database);
      if (reader != null && !Fingerprint.of(reader).equals(seen)) {
        throw new KithException("A snapshot changed under its reader. Please report this bug.");
      }
    }
    settle();
    // The end of a long snapshot starts a checkpoint. Wait for it, and give the other copy one too.
    database.checkpoint();
    Space settled = Space.of(holding ? "Once it is closed" : "At rest", database);
    Pipeline.apply(further, target);
    settle();
    return new Run(pace, before, atEnd, settled, Space.of("After as many again", database));
  }

  /** A wait runs from when an update was due, so a stall counts in full, until it is durable. */
  private Pace applyAtPace(Target target) {
    var longest = new LongAccumulator(Math::max, 0);
    var pipeline = new Pipeline();
    long start = System.nanoTime();
    for (int i = 0; i < paced.size(); i++) {
      long due = start + (long) ((i + 1) * seconds * 1e9 / paced.size());
      sleepUntil(due);
      Update update = paced.get(i);
      pipeline.add(
          target
              .callAsync(update.operation(), update.parameters())
              .thenRun(() -> longest.accumulate(System.nanoTime() - due)));
    }
    pipeline.drain();
    return new Pace(paced.size() / Stopwatch.secondsSince(start), longest.get() / 1e9);
  }

  private static void settle() {
    sleepUntil(System.nanoTime() + SETTLING_NANOS);
  }

  private static void sleepUntil(long nanos) {
    for (long left; (left = nanos - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }
}
