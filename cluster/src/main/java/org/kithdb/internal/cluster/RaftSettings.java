package org.kithdb.internal.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.client.RaftClientConfigKeys;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Where Kith departs from the defaults of Ratis. Each entry is still synced before it counts. */
final class RaftSettings {
  /** Above the largest entry, which is a piece of a group. */
  static final SizeInBytes LARGEST_ENTRY = SizeInBytes.valueOf("4MB");

  /** How long a member waits for another's answer. */
  static final Duration CALL_TIME = Duration.ofMillis(1500);

  /**
   * gRPC logs past SLF4J, and tells of each failed connection. A level lasts while this is held.
   */
  private static final Logger GRPC_LOG = Logger.getLogger("org.apache.ratis.thirdparty");

  final RaftProperties properties = new RaftProperties();
  final Parameters parameters = new Parameters();

  RaftSettings(ClusterConfig config, Path logFolder) {
    Stream.concat(config.peers().stream(), Stream.of(config.listener()))
        .forEach(config::requireSafe);
    GRPC_LOG.setLevel(Level.OFF);
    MutualTls tls = config.tls();
    if (tls != null) {
      GrpcConfigKeys.TLS.setConf(parameters, tls.load());
    }
    RaftConfigKeys.Rpc.setType(properties, new GrpcTransport());
    GrpcConfigKeys.Server.setHost(properties, config.listener().host());
    GrpcConfigKeys.Server.setPort(properties, config.listener().port());
    RaftServerConfigKeys.setStorageDir(properties, List.of(logFolder.toFile()));
    setTimes();
    setLog();
  }

  private void setTimes() {
    // Neo4j's drivers try again after about 1, 3 and 7 seconds, so an election must end before 3.
    RaftServerConfigKeys.Rpc.setTimeoutMin(properties, millis(700));
    RaftServerConfigKeys.Rpc.setTimeoutMax(properties, millis(1100));
    RaftServerConfigKeys.LeaderElection.setLeaderStepDownWaitTime(properties, millis(2000));
    RaftServerConfigKeys.setStagingTimeout(properties, millis(20_000));
    RaftClientConfigKeys.Rpc.setRequestTimeout(properties, millis(CALL_TIME.toMillis()));
    // A member that comes back should hear from its leader at once, however long it was away.
    RaftServerConfigKeys.Log.Appender.setRetryPolicy(properties, "10ms,10, 250ms,1000000000");
    RaftServerConfigKeys.Log.Appender.setWaitTimeMin(properties, TimeDuration.ZERO);
    // Until it counts a follower as slow, an idle leader spins while that follower is down.
    RaftServerConfigKeys.Rpc.setSlownessTimeout(properties, millis(1100));
    // A paused member can safely go on.
    RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(365, TimeUnit.DAYS));
    // No request is sent twice under one id, so remembered replies would only take memory.
    RaftServerConfigKeys.RetryCache.setExpiryTime(properties, millis(5000));
  }

  private void setLog() {
    RaftServerConfigKeys.Log.Appender.setBufferByteLimit(properties, LARGEST_ENTRY);
    RaftServerConfigKeys.Log.setSegmentSizeMax(properties, SizeInBytes.valueOf("8MB"));
    RaftServerConfigKeys.Log.setSegmentCacheNumMax(properties, 2);
    // Chained appends all fail after one has, and a longer copy of one in progress counts as done.
    RaftServerConfigKeys.Log.setAppendEntriesComposeEnabled(properties, false);
    // Those entries repeat the commit index, at the cost of a further sync.
    RaftServerConfigKeys.Log.setLogMetadataEnabled(properties, false);
    // The log ends at the graph's checkpoint, even if a member is away. That one gets a snapshot.
    RaftServerConfigKeys.Snapshot.setAutoTriggerEnabled(properties, true);
    RaftServerConfigKeys.Snapshot.setAutoTriggerThreshold(properties, 1);
    RaftServerConfigKeys.Log.setPurgeUptoSnapshotIndex(properties, true);
    RaftServerConfigKeys.Log.setPurgeGap(properties, 1);
    RaftServerConfigKeys.Log.Appender.setInstallSnapshotEnabled(properties, false);
  }

  private static TimeDuration millis(long count) {
    return TimeDuration.valueOf(count, MILLISECONDS);
  }
}
