package org.kithdb.internal.bench.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.acid.crash.ChildJvm;
import org.kithdb.acid.fault.Contents;
import org.kithdb.acid.fault.WatchedDisk;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.SnbLoader;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Declaration;

/**
 * Kills one {@link Victim} after another on the same folder, each of which recovers what the last
 * one left. A copy of the folder is verified after each kill, against a reference database that
 * never crashes and is given exactly as many updates as were recovered.
 */
final class KillSeries implements AutoCloseable {
  private static final int KILLED = 128 + 9;
  private static final int MOST_UPDATES_BEFORE_A_KILL = 3000;
  private static final List<Action> CHECKPOINT_ACTIONS =
      List.of(Action.CREATE, Action.WRITE, Action.RESIZE, Action.SYNC, Action.RENAME);

  private final Path data;
  private final Path folder;
  private final SplittableRandom random;
  private final long loadCommit;
  private final List<Update> updates;
  private Database reference;
  private int recoveryOperations;

  KillSeries(Path data, Path folder, List<Declaration> schema, long seed) throws IOException {
    this.data = data;
    this.folder = folder;
    random = new SplittableRandom(seed);
    SnbLoader.load(DataSet.locate(data), folder.resolve("loaded"), schema, false, Progress.NONE);
    startOver();
    loadCommit = reference.read(ReadTx::commitNumber);
    updates =
        UpdateStreams.of(DataSet.locate(data))
            .read(Target.inProcess(reference), 1, Long.MAX_VALUE)
            .updates();
  }

  /** Kills a process and verifies what it left. Returns false if it ran out of updates first. */
  boolean kill(Phase phase) throws IOException, InterruptedException {
    // Recovery needs the log that the last kill left.
    if (phase != Phase.RECOVERY && applied() > updates.size() / 2) {
      reference.close();
      startOver();
    }
    Action action = CHECKPOINT_ACTIONS.get(random.nextInt(CHECKPOINT_ACTIONS.size()));
    int operations = action == Action.WRITE ? 40 : action == Action.SYNC ? 6 : 2;
    int nth = 1 + random.nextInt(phase == Phase.RECOVERY ? recoveryOperations : operations);
    int linesLeft =
        phase == Phase.RUNNING ? 1 + random.nextInt(MOST_UPDATES_BEFORE_A_KILL) : Integer.MAX_VALUE;
    long delayNanos = random.nextLong(2_000_000);

    long acknowledged = loadCommit + applied();
    boolean hit = false;
    Process victim =
        ChildJvm.start(
            Victim.class, folder.resolve("killed"), data, loadCommit, phase, action, nth);
    try (BufferedReader lines = victim.inputReader()) {
      for (String line; (line = lines.readLine()) != null; ) {
        boolean due = line.equals(Victim.HELD) || --linesLeft == 0;
        if (due || line.equals(Victim.OUT_OF_UPDATES)) {
          hit |= due;
          LockSupport.parkNanos(delayNanos);
          // SIGKILL. Unlike Process.destroyForcibly, this leaves the last lines readable.
          victim.toHandle().destroyForcibly();
        }
        if (Character.isDigit(line.charAt(0))) {
          acknowledged = Math.max(acknowledged, Long.parseLong(line));
        }
      }
      assertThat(victim.waitFor()).as("exit status").isEqualTo(KILLED);
    } finally {
      victim.destroyForcibly().waitFor();
    }
    verify(acknowledged);
    return hit;
  }

  private void verify(long acknowledged) throws IOException {
    var operations = new AtomicInteger();
    var disk = new WatchedDisk(new LocalDisk(copy("killed", "verified")));
    disk.watch((_, file) -> operations.addAndGet(Victim.isRecovery(file) ? 1 : 0));
    try (Database recovered = Databases.open(disk, Options.defaults())) {
      recoveryOperations = operations.get();
      long commit = recovered.read(ReadTx::commitNumber);
      assertThat(commit).as("the recovered commit").isGreaterThanOrEqualTo(acknowledged);
      Target target = Target.inProcess(reference);
      updates.subList(applied(), (int) (commit - loadCommit)).stream()
          .map(update -> target.callAsync(update.operation(), update.parameters()))
          .toList()
          .forEach(CompletableFuture::join);
      Contents.of(reference).assertHeldBy(recovered);
    }
  }

  private int applied() {
    return (int) (reference.read(ReadTx::commitNumber) - loadCommit);
  }

  private void startOver() throws IOException {
    copy("loaded", "killed");
    reference = Database.open(copy("loaded", "reference"));
  }

  private Path copy(String from, String to) throws IOException {
    FileUtils.deleteDirectory(folder.resolve(to).toFile());
    FileUtils.copyDirectory(folder.resolve(from).toFile(), folder.resolve(to).toFile());
    return folder.resolve(to);
  }

  @Override
  public void close() {
    reference.close();
  }
}
