package org.kithdb.internal.cluster;

import java.util.function.LongUnaryOperator;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcFactory;
import org.apache.ratis.grpc.server.GrpcLogAppender;
import org.apache.ratis.grpc.server.GrpcServices;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.server.raftlog.RaftLog;

/** Ratis's gRPC transport, with the faults of release 3.3.0 mended at both of its ends. */
final class GrpcTransport implements RpcType {
  /** Ratis makes its own instance, from this. */
  @Override
  public String name() {
    return GrpcTransport.class.getName();
  }

  @Override
  public RpcFactory newFactory(Parameters parameters) {
    return new GrpcFactory(parameters) {
      @Override
      public GrpcServices newRaftServerRpc(RaftServer server) {
        return super.newRaftServerRpc(AppendGuard.around(server));
      }

      @Override
      public LogAppender newLogAppender(
          RaftServer.Division server, LeaderState leader, FollowerInfo follower) {
        return new Appender(server, leader, follower);
      }
    };
  }

  private static final class Appender extends GrpcLogAppender {
    Appender(RaftServer.Division server, LeaderState leader, FollowerInfo follower) {
      super(server, leader, follower);
    }

    /**
     * Ratis would go back to entry 0 for a follower that has yet to confirm one, and so have it
     * fetch a snapshot that is older than its log.
     */
    @Override
    protected LongUnaryOperator getNextIndexForError(long next) {
      return next == RaftLog.LEAST_VALID_LOG_INDEX
          ? LongUnaryOperator.identity()
          : super.getNextIndexForError(next);
    }

    /**
     * If a follower's snapshot ends just where the leader's log starts, Ratis would ask it for ever
     * to install one, and send it no entries (RATIS-2500).
     */
    @Override
    public boolean shouldInstallSnapshot(boolean hasSnapshot) {
      FollowerInfo follower = getFollower();
      long next = follower.getNextIndex();
      boolean logFollowsOn =
          follower.hasAttemptedToInstallSnapshot()
              && next == follower.getSnapshotIndex() + 1
              && next == getRaftLog().getStartIndex();
      return !logFollowsOn && super.shouldInstallSnapshot(hasSnapshot);
    }
  }
}
