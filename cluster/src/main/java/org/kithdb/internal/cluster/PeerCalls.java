package org.kithdb.internal.cluster;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.client.RaftClientRpc;
import org.apache.ratis.grpc.GrpcFactory;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupInfoReply;
import org.apache.ratis.protocol.GroupInfoRequest;
import org.apache.ratis.protocol.GroupListReply;
import org.apache.ratis.protocol.GroupListRequest;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.protocol.exceptions.RaftException;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.thirdparty.com.google.common.base.Throwables;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** Requests to other members, over the same port and TLS as the log. None is sent twice. */
final class PeerCalls implements Closeable {
  private final ClientId client = ClientId.randomId();
  private final AtomicLong calls = new AtomicLong();
  private final RaftSettings settings;

  /** One for each, since a name may come back at another address. */
  private final Map<Peer, RaftClientRpc> channels = new ConcurrentHashMap<>();

  PeerCalls(RaftSettings settings) {
    this.settings = settings;
  }

  /** The cluster that a member belongs to, or none while it is waiting for one. */
  Optional<RaftGroupId> groupOf(Peer peer) throws IOException {
    var request =
        new GroupListRequest(
            client, peer.id(), RaftGroupId.emptyGroupId(), calls.incrementAndGet());
    return ((GroupListReply) send(peer, request)).getGroupIds().stream().findFirst();
  }

  /** The name that the member at an address was started with. It need not have joined yet. */
  String nameOf(Peer peer, RaftGroupId group) throws IOException {
    var request = new GroupInfoRequest(client, peer.id(), group, calls.incrementAndGet());
    return ((GroupInfoReply) send(peer, request))
        .getRoleInfoProto()
        .getSelf()
        .getId()
        .toStringUtf8();
  }

  /** Puts a question to a member's state machine, whether or not that is up to date. */
  ByteString ask(Peer peer, RaftGroupId group, Question question) throws IOException {
    RaftClientRequest request =
        request(
            peer,
            group,
            Json.write(question),
            RaftClientRequest.staleReadRequestType(RaftLog.INVALID_LOG_INDEX));
    return requireSuccess(send(peer, request)).getMessage().getContent();
  }

  RaftClientRequest write(Peer leader, RaftGroupId group, Entry entry) {
    return request(leader, group, entry.encode(), RaftClientRequest.writeRequestType());
  }

  SetConfigurationRequest setMembers(
      Peer leader, RaftGroupId group, List<Peer> before, List<Peer> after) {
    var change =
        SetConfigurationRequest.Arguments.newBuilder()
            .setMode(SetConfigurationRequest.Mode.COMPARE_AND_SET)
            .setServersInCurrentConf(before.stream().map(Peer::toRaft).toList())
            .setServersInNewConf(after.stream().map(Peer::toRaft).toList());
    return new SetConfigurationRequest(
        client, leader.id(), group, calls.incrementAndGet(), change.build());
  }

  TransferLeadershipRequest transfer(Peer leader, RaftGroupId group, Peer next, Duration limit) {
    return new TransferLeadershipRequest(
        client, leader.id(), group, calls.incrementAndGet(), next.id(), limit.toMillis());
  }

  private RaftClientRequest request(
      Peer peer, RaftGroupId group, ByteString content, RaftClientRequest.Type type) {
    return RaftClientRequest.newBuilder()
        .setClientId(client)
        .setServerId(peer.id())
        .setGroupId(group)
        .setCallId(calls.incrementAndGet())
        .setMessage(Message.valueOf(content))
        .setType(type)
        .build();
  }

  RaftClientReply send(Peer peer, RaftClientRequest request) throws IOException {
    RaftClientRpc channel = channels.computeIfAbsent(peer, this::open);
    try {
      return channel.sendRequest(request);
    } catch (IOException | RuntimeException e) {
      if (!(e instanceof RaftException)) {
        // A new connection, since gRPC would wait ever longer before it tried the old one again.
        channel.handleException(peer.id(), e, true);
      }
      throw e instanceof IOException failure ? failure : new IOException(e);
    }
  }

  private RaftClientRpc open(Peer peer) {
    RaftClientRpc channel =
        new GrpcFactory(settings.parameters).newRaftClientRpc(client, settings.properties);
    channel.addRaftPeers(List.of(peer.toRaft()));
    return channel;
  }

  static RaftClientReply requireSuccess(RaftClientReply reply) throws IOException {
    if (!reply.isSuccess()) {
      throw requireNonNullElse(reply.getException(), new IOException("it was refused"));
    }
    return reply;
  }

  /** The innermost cause's first line, without the name of a system call. */
  static String reason(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    return requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
  }

  @Override
  public void close() throws IOException {
    for (RaftClientRpc channel : channels.values()) {
      channel.close();
    }
  }
}
