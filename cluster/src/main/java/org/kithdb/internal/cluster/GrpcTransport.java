package org.kithdb.internal.cluster;

import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcFactory;
import org.apache.ratis.grpc.server.GrpcLogAppender;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;

/**
 * Ratis's gRPC transport, less its bug RATIS-2500. If a follower's snapshot ends just where the
 * leader's log starts, the leader tells it for ever to install one, and sends it no entries.
 */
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
