package org.kithdb.internal.bench.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.reads.Replay;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.interactive.Operation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * Each update, in its place in the real stream. Between timed calls, the updates of other types are
 * applied, and at the stream's end the database is put back as it was loaded.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Updates extends Defaults {
  private static final long STREAM_BYTES = 256L << 20;

  @Param({"INS1", "INS2", "INS3", "INS4", "INS5", "INS6", "INS7", "INS8"})
  public Operation operation;

  private Database database;
  private List<Update> stream;
  private Replay replay;

  @Setup
  public void open(BenchmarkParams run) throws IOException {
    if (run.getThreads() != 1) {
      throw new KithException("The updates run in order, on one thread. Leave out -t.");
    }
    Target target = openCopy();
    stream = UpdateStreams.of(Loaded.data()).read(target, 1, STREAM_BYTES).updates();
    if (stream.stream().noneMatch(update -> update.operation() == operation)) {
      throw new KithException("The update stream has no " + operation + ". Use more data.");
    }
    replay = new Replay(target, stream);
  }

  @TearDown
  public void close() {
    replay.drain();
    database.close();
  }

  @Setup(Level.Invocation)
  public void advance() throws IOException {
    while (replay.remaining() == 0 || replay.next().operation() != operation) {
      if (replay.remaining() > 0) {
        replay.step();
      } else {
        close();
        replay = new Replay(openCopy(), stream);
      }
    }
    AllocationProfiler.beginCall();
  }

  @TearDown(Level.Invocation)
  public void count() {
    AllocationProfiler.endCall();
  }

  @Benchmark
  public void call() {
    replay.step();
  }

  private Target openCopy() throws IOException {
    Path copy = Loaded.workFolder();
    FileUtils.copyDirectory(Loaded.folder().toFile(), copy.toFile());
    database = Database.open(copy, Loaded.PRELOADED.withDurability(Durability.UNSYNCED));
    return Target.inProcess(database);
  }
}
