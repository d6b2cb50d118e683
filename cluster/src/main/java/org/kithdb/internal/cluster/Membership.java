package org.kithdb.internal.cluster;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.apache.ratis.protocol.RaftGroupId;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.spi.Cluster;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes who the members are, and which of them leads. It decides whether this one takes writes.
 */
final class Membership {
  private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

  /** Writes are refused meanwhile, so it is not much longer than an election. */
  private static final Duration TRANSFER_TIME = Duration.ofSeconds(3);

  private static final Duration JOIN_TIME = Duration.ofSeconds(10);

  private final ClusterConfig config;
  private final Raft raft;
  private final PeerCalls peers;
  private final Roster roster;
  private final ReplicatedGraph graph;
  private final CompletableFuture<Boolean> founded = new CompletableFuture<>();
  private volatile boolean handingOver;

  Membership(
      ClusterConfig config,
      Raft raft,
      PeerCalls peers,
      Roster roster,
      ReplicatedGraph graph,
      boolean founding) {
    this.config = config;
    this.raft = raft;
    this.peers = peers;
    this.roster = roster;
    this.graph = graph;
    if (!founding) {
      founded.complete(true);
    }
  }

  /** Completes once the first members have all joined. */
  CompletableFuture<?> founded() {
    return founded;
  }

  /** See {@link Replica.Host#admitWrite}. */
  void admitWrite(boolean leads) {
    if (!leads || handingOver || !raft.leads()) {
      throw notLeader();
    }
    if (!founded.isDone()) {
      throw stillForming();
    }
  }

  /**
   * Adds the first members as they appear. Until all are there, a commit would have too few copies.
   */
  void found(BooleanSupplier isClosed) {
    LOG.info(
        "Member {} founds the cluster, and takes writes once all of {} have joined.",
        config.name(),
        config.peers());
    while (!isClosed.getAsBoolean()) {
      List<Peer> missing =
          config.peers().stream().filter(peer -> find(peer.name()).isEmpty()).toList();
      if (missing.isEmpty()) {
        founded.complete(true);
        return;
      }
      missing.forEach(this::tryToAdd);
      Pause.briefly();
    }
  }

  private void tryToAdd(Peer peer) {
    try {
      if (isWaiting(peer)) {
        raft.setMembers(with(peer));
      }
    } catch (IOException e) {
      LOG.debug("Member {} could not be added yet.", peer, e);
    }
  }

  synchronized void add(String name, String address) {
    requireLeader();
    Peer peer = Peer.parse(name, address);
    peer.requireNewAmong(raft.members());
    config.requireSafe(peer);
    if (!Pause.until(() -> isWaiting(peer), JOIN_TIME)) {
      throw new KithException(
          "No member is waiting at %s. Start it on an empty folder with 'kith serve DB --member %s --cluster %s,%s', and the cluster's TLS if it has any."
              .formatted(address, name, peer, raft.self));
    }
    change("add " + name, () -> raft.setMembers(with(peer)));
    roster.refresh(peer);
  }

  private boolean isWaiting(Peer peer) {
    Optional<RaftGroupId> group;
    try {
      group = peers.groupOf(peer);
    } catch (IOException _) {
      return false;
    }
    if (group.isPresent() && !group.get().equals(raft.group)) {
      throw new KithException(
          Roster.anotherDatabase(peer) + " A member can join only from an empty folder.");
    }
    return group.isPresent() && answersToItsName(peer);
  }

  /** Ratis does not check, so one process under two names would count twice in a majority. */
  private boolean answersToItsName(Peer peer) {
    String found;
    try {
      found = peers.nameOf(peer, raft.group);
    } catch (IOException _) {
      return false;
    }
    if (!peer.name().equals(found)) {
      throw new KithException(
          "The member at %s is %s, and not %s. Check the name and the address."
              .formatted(peer.address(), found, peer.name()));
    }
    return true;
  }

  synchronized void remove(String name) {
    requireLeader();
    Peer leaving = member(name);
    List<Peer> staying = raft.members().stream().filter(peer -> !peer.equals(leaving)).toList();
    long working =
        staying.stream().filter(peer -> peer.name().equals(config.name()) || follows(peer)).count();
    if (2 * working <= staying.size()) {
      throw new KithException(
          "Without %s, %d of %d members would be working, which is no majority. Add one, or remove those that are down."
              .formatted(name, working, staying.size()));
    }
    if (name.equals(config.name())) {
      handOver();
      throw notLeader();
    }
    change("remove " + name, () -> raft.setMembers(staying));
  }

  synchronized void transfer(String name) {
    requireLeader();
    Peer next = member(name);
    if (name.equals(config.name())) {
      return;
    }
    if (!follows(next)) {
      throw new KithException(
          "Member %s is not following the leader, so it cannot take over.".formatted(name));
    }
    handingOver = true;
    try {
      graph.replica().drain();
      change("hand over to " + name, () -> raft.transferTo(next, TRANSFER_TIME));
    } finally {
      handingOver = false;
    }
  }

  /** Gives the lead to the follower that is furthest on, if this member has it. */
  void handOver() {
    if (raft.leads()) {
      roster.members().stream()
          .filter(member -> member.role() == Cluster.State.FOLLOWER)
          .max(Comparator.comparingLong(member -> requireNonNullElse(member.commit(), 0L)))
          .ifPresent(member -> transfer(member.name()));
    }
  }

  private boolean follows(Peer peer) {
    roster.refresh(peer);
    return roster.describe(peer).role() == Cluster.State.FOLLOWER;
  }

  private void change(String what, IORunnable change) {
    try {
      change.run();
    } catch (IOException e) {
      throw new KithException(
          "Could not %s: %s. See 'kith cluster status' before you try again."
              .formatted(what, PeerCalls.reason(e)),
          e);
    }
  }

  private List<Peer> with(Peer added) {
    return Stream.concat(raft.members().stream(), Stream.of(added)).toList();
  }

  private Optional<Peer> find(String name) {
    return raft.members().stream().filter(peer -> peer.name().equals(name)).findFirst();
  }

  private Peer member(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new KithException(
                    "The cluster has no member %s. It has %s.".formatted(name, raft.members())));
  }

  private void requireLeader() {
    if (!raft.leads()) {
      throw notLeader();
    }
    if (!founded.isDone()) {
      throw stillForming();
    }
  }

  private CallException stillForming() {
    return new CallException(
        ErrorCode.UNAVAILABLE,
        "The cluster is still forming, so nothing was changed. Start all of %s."
            .formatted(config.peers()));
  }

  private CallException notLeader() {
    Peer leader = raft.leader();
    String url =
        leader == null || leader.name().equals(config.name())
            ? null
            : roster.describe(leader).url();
    String advice =
        url == null
            ? "The cluster is choosing a leader, so try again."
            : "Send it to the leader, at " + url + ".";
    return new CallException(
        ErrorCode.NOT_LEADER,
        "Member %s does not lead, so nothing was changed. %s".formatted(config.name(), advice),
        url);
  }
}
