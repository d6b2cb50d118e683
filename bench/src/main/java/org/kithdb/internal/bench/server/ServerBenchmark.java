package org.kithdb.internal.bench.server;

import java.util.List;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.client.ClientOptions;
import org.kithdb.internal.bench.RemoteTarget;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.runner.InteractiveRunner;
import org.kithdb.internal.bench.runner.RunResult;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** Measures a server that shares this JVM, and so its cores, with the client. */
public final class ServerBenchmark {
  /** Round trips settle sooner than the mix, and get this fraction of its times. */
  private static final double ROUND_TRIP_SHARE = 1.0 / 3;

  private static final Options DURABLE =
      Options.defaults().withPreload(true).withDurability(Durability.SYNCED);

  private ServerBenchmark() {}

  /** Loads {@code data} twice, once for each run of the mix. */
  public static ServerResult run(DataSet data, RunSettings settings, Progress progress) {
    var runner = new InteractiveRunner(data, settings);
    RunResult inProcess;
    try (var scratch = ScratchDatabase.loadInChild(data, Indexing.FULL, DURABLE, progress)) {
      inProcess = runner.run(scratch.target(), Durability.SYNCED, progress);
    }
    try (var scratch = ScratchDatabase.loadInChild(data, Indexing.FULL, DURABLE, progress);
        var server = Server.start(scratch.database(), new ServerOptions().port(0));
        var remote = new RemoteTarget(server.url(), ClientOptions.defaults())) {
      RunResult loopback = runner.run(remote, Durability.SYNCED, progress);
      // Last, when the compiler has finished, and no longer takes a core from either side.
      List<Probe> probes = Probe.collect(data, scratch.target());
      return new ServerResult(roundTrips(probes, remote, settings, progress), inProcess, loopback);
    }
  }

  private static RoundTrips roundTrips(
      List<Probe> probes, Target remote, RunSettings settings, Progress progress) {
    progress.start("Timing round trips", 2);
    try (var echo = new Echo()) {
      RoundTrips.measure(probes, remote, echo, settings.warmupSeconds() * ROUND_TRIP_SHARE);
      progress.advance(1);
      return RoundTrips.measure(probes, remote, echo, settings.seconds() * ROUND_TRIP_SHARE);
    } finally {
      progress.finish();
    }
  }
}
