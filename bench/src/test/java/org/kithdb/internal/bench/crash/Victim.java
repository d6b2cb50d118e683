package org.kithdb.internal.bench.crash;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.acid.fault.WatchedDisk;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * The process that is killed. It goes on with a data set's updates from where its database stands,
 * many at a time, beside the reads of the Interactive mix, and prints each commit's number as it is
 * acknowledged. It never closes the database.
 */
final class Victim {
  /** Printed when the file operation that the process is to be killed at has been reached. */
  static final String HELD = "held";

  static final String OUT_OF_UPDATES = "out of updates";

  private static final int IN_FLIGHT = 64;

  private Victim() {}

  /** Takes the database, the data set, the commit of its load, and a phase, action and count. */
  static void main(String[] arguments) {
    Thread.setDefaultUncaughtExceptionHandler(
        (_, e) -> {
          e.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
    Thread.ofPlatform().start(Victim::endWithParent);
    Phase phase = Phase.valueOf(arguments[3]);
    Action action = Action.valueOf(arguments[4]);
    var left = new AtomicInteger(Integer.parseInt(arguments[5]));

    var disk = new WatchedDisk(new LocalDisk(Path.of(arguments[0])));
    disk.watch((_, file) -> holdIf(phase == Phase.RECOVERY && isRecovery(file), left));
    Database database = Databases.open(disk, Options.defaults().withCheckpointLogBytes(64 << 10));
    disk.watch(
        (next, _) -> holdIf(phase == Phase.CHECKPOINT && next == action && isCheckpoint(), left));
    runMix(database, DataSet.locate(Path.of(arguments[1])), Long.parseLong(arguments[2]));
    System.out.println(OUT_OF_UPDATES);
  }

  /** Whether an operation of opening belongs to recovery. */
  static boolean isRecovery(String file) {
    return Log.owns(file);
  }

  private static boolean isCheckpoint() {
    return Thread.currentThread().getName().equals("kith-housekeeper");
  }

  private static void holdIf(boolean counts, AtomicInteger left) {
    if (counts && left.decrementAndGet() == 0) {
      System.out.println(HELD);
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  private static void runMix(Database database, DataSet data, long loadCommit) {
    Target target = Target.inProcess(database);
    List<Update> updates = UpdateStreams.of(data).read(target, 1, Long.MAX_VALUE).updates();
    Map<Operation, List<Record>> reads = new EnumMap<>(Operation.class);
    Mix.COMPLEX_READS.forEach(read -> reads.put(read, SubstitutionParameters.read(data, read)));
    Executor reader = Executors.newSingleThreadExecutor();
    Queue<CompletableFuture<?>> pending = new ArrayDeque<>();

    for (int i = (int) (database.read(ReadTx::commitNumber) - loadCommit);
        i < updates.size();
        i++) {
      long commit = loadCommit + i + 1;
      pending.add(
          target
              .callAsync(updates.get(i).operation(), updates.get(i).parameters())
              .thenRun(() -> System.out.println(commit)));
      if (pending.size() == IN_FLIGHT) {
        pending.remove().join();
      }
      for (Operation read : Mix.COMPLEX_READS) {
        if (i % Mix.SF1.frequency(read) == 0) {
          Record parameters = reads.get(read).get(i % reads.get(read).size());
          reader.execute(() -> read(target, read, parameters));
        }
      }
    }
    pending.forEach(CompletableFuture::join);
  }

  private static void read(Target target, Operation complexRead, Record parameters) {
    target.call(complexRead, parameters);
    if (parameters instanceof Ic7.Parameters(long person)) {
      target.call(Operation.IS1, new Is1.Parameters(person));
      target.call(Operation.IS2, new Is2.Parameters(person));
      target.call(Operation.IS3, new Is3.Parameters(person));
    }
  }

  private static void endWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().halt(1);
  }
}
