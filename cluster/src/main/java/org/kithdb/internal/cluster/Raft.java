package org.kithdb.internal.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto.NotificationProto;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.StateMachine;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.util.ExitUtils;
import org.apache.ratis.util.ProtoUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/** This member's Ratis server, and the requests that it makes of itself and of the leader. */
final class Raft implements Closeable {
  final Peer self;
  final RaftGroupId group;

  private final RaftSettings settings;
  private final PeerCalls peers;
  private volatile RaftServer.@Nullable Division division;

  Raft(Peer self, RaftGroupId group, RaftSettings settings, PeerCalls peers) {
    this.self = self;
    this.group = group;
    this.settings = settings;
    this.peers = peers;
  }

  /** A server of no group, which only tells the others that this member is waiting for one. */
  static RaftServer startLobby(Peer self, RaftSettings settings) throws IOException {
    RaftServer lobby =
        builder(self, settings).setStateMachineRegistry(_ -> new BaseStateMachine()).build();
    listen(lobby, settings);
    return lobby;
  }

  /**
   * Starts to take part.
   *
   * @param members those to assume while its log names none. With none, it waits for a leader
   */
  void start(StateMachine stateMachine, List<Peer> members) throws IOException {
    RaftServer server =
        builder(self, settings)
            .setGroup(RaftGroup.valueOf(group, members.stream().map(Peer::toRaft).toList()))
            .setStateMachine(stateMachine)
            .build();
    division = server.getDivision(group);
    listen(server, settings);
  }

  private static RaftServer.Builder builder(Peer self, RaftSettings settings) {
    // Or Ratis would end the process by itself, with a stack trace.
    ExitUtils.disableSystemExit();
    return RaftServer.newBuilder()
        .setServerId(self.id())
        .setProperties(settings.properties)
        .setParameters(settings.parameters)
        .setOption(RaftStorage.StartupOption.RECOVER);
  }

  private static void listen(RaftServer server, RaftSettings settings) throws IOException {
    try {
      server.start();
    } catch (ExitUtils.ExitException e) {
      ExitUtils.clear();
      server.close();
      throw new KithException(
          "Cannot listen for members at %s:%d. Check that it is this machine's address, and that the port is free."
              .formatted(
                  GrpcConfigKeys.Server.host(settings.properties),
                  GrpcConfigKeys.Server.port(settings.properties)),
          e);
    }
  }

  long term() {
    return division().getInfo().getCurrentTerm();
  }

  /** Whether it leads, and has applied the entries of earlier terms. */
  boolean leads() {
    return division().getInfo().isLeaderReady();
  }

  @Nullable Peer leader() {
    RaftPeerId id = division().getInfo().getLeaderId();
    RaftPeer leader = id == null ? null : division().getRaftConf().getPeer(id);
    return leader == null ? null : Peer.of(leader);
  }

  /** The members, by name. It has none until it has heard from a leader. */
  List<Peer> members() {
    return division().getRaftConf().getCurrentPeers().stream()
        .map(Peer::of)
        .sorted(Comparator.comparing(Peer::name))
        .toList();
  }

  RaftStorage storage() {
    return division().getRaftStorage();
  }

  RaftLog log() {
    return division().getRaftLog();
  }

  /**
   * Ends the log at a snapshot that it contradicts, so that Ratis deletes all of it. Ratis keeps a
   * segment that reaches further, and would send its overruled entries on if this member came to
   * lead.
   */
  void dropEntriesOverruledBy(TermIndex snapshot) {
    TermIndex logged = log().getTermIndex(snapshot.getIndex());
    if (logged != null && !logged.equals(snapshot)) {
      var _ = log().truncate(snapshot.getIndex() + 1).join();
    }
  }

  /** Appends an entry here, which fails unless this member leads. */
  CompletableFuture<RaftClientReply> append(Entry entry) {
    try {
      return division().getRaftServer().submitClientRequestAsync(peers.write(self, group, entry));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /**
   * Has the leader commit an entry, and returns the index of the last one until then that is no
   * barrier. After a failure it may yet commit.
   */
  long commit(Entry entry) throws IOException {
    Peer leader = requireLeader();
    RaftClientReply reply =
        leader.name().equals(self.name())
            ? await(append(entry).copy().orTimeout(RaftSettings.CALL_TIME.toMillis(), MILLISECONDS))
            : peers.send(leader, peers.write(leader, group, entry));
    return Long.parseLong(PeerCalls.requireSuccess(reply).getMessage().getContent().toStringUtf8());
  }

  /** Changes the members. On the leader, it waits for as long as a new one takes to catch up. */
  void setMembers(List<Peer> members) throws IOException {
    Peer leader = requireLeader();
    SetConfigurationRequest request = peers.setMembers(leader, group, members(), members);
    PeerCalls.requireSuccess(
        leader.name().equals(self.name())
            ? division().getRaftServer().setConfiguration(request)
            : peers.send(leader, request));
  }

  void transferTo(Peer next, Duration limit) throws IOException {
    PeerCalls.requireSuccess(
        division().getRaftServer().transferLeadership(peers.transfer(self, group, next, limit)));
  }

  /**
   * Hands this member's server a copy of its leader's notice that it needs a snapshot. Ratis takes
   * up an installed snapshot only at such a notice, and a new leader may never send one.
   */
  void repeatSnapshotNotice(TermIndex firstInLog) throws IOException {
    var notice =
        InstallSnapshotRequestProto.newBuilder()
            .setNotification(
                NotificationProto.newBuilder().setFirstAvailableTermIndex(firstInLog.toProto()));
    // Ratis changes the term and the leader under this lock.
    synchronized (division()) {
      RaftPeerId leader = division().getInfo().getLeaderId();
      if (leader == null || leader.equals(self.id())) {
        return;
      }
      notice
          .setLeaderTerm(term())
          .getServerRequestBuilder()
          .setRequestorId(leader.toByteString())
          .setReplyId(self.id().toByteString())
          .setRaftGroupId(ProtoUtils.toRaftGroupIdProtoBuilder(group));
    }
    var _ = division().getRaftServer().installSnapshot(notice.build());
  }

  private Peer requireLeader() throws IOException {
    Peer leader = leader();
    if (leader == null) {
      throw new IOException("the cluster has no leader");
    }
    return leader;
  }

  private static RaftClientReply await(CompletableFuture<RaftClientReply> reply)
      throws IOException {
    try {
      return reply.join();
    } catch (CompletionException e) {
      throw new IOException(e.getCause());
    }
  }

  private RaftServer.Division division() {
    return requireNonNull(division);
  }

  @Override
  public void close() throws IOException {
    RaftServer.Division started = division;
    if (started != null) {
      started.getRaftServer().close();
    }
  }
}
