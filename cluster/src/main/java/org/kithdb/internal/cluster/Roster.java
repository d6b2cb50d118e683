package org.kithdb.internal.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.ratis.protocol.exceptions.GroupMismatchException;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.spi.Cluster;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this member knows of the others, from asking each of them twice a second. */
final class Roster {
  private static final Logger LOG = LoggerFactory.getLogger(Roster.class);

  /**
   * The last word from a member.
   *
   * @param profile the last that it gave, which outlasts its silence
   */
  private record News(@Nullable Profile profile, boolean answers, @Nullable String problem) {
    static final News NONE = new News(null, false, null);
  }

  private final Raft raft;
  private final PeerCalls peers;
  private final Supplier<Profile> own;
  private final Map<Peer, News> news = new ConcurrentHashMap<>();
  private final Set<Peer> beingAsked = ConcurrentHashMap.newKeySet();

  Roster(Raft raft, PeerCalls peers, Supplier<Profile> own) {
    this.raft = raft;
    this.peers = peers;
    this.own = own;
  }

  static String anotherDatabase(Peer peer) {
    return "Member %s, at %s, holds another database than this one."
        .formatted(peer.name(), peer.address());
  }

  /** Asks those who are not being asked already, and does not wait for them. */
  void poll() {
    List<Peer> members = raft.members();
    news.keySet().retainAll(members);
    for (Peer peer : members) {
      if (!isSelf(peer) && beingAsked.add(peer)) {
        Thread.startVirtualThread(
            () -> {
              try {
                refresh(peer);
              } finally {
                beingAsked.remove(peer);
              }
            });
      }
    }
  }

  void refresh(Peer peer) {
    News before = news.getOrDefault(peer, News.NONE);
    News now = ask(peer, before);
    news.put(peer, now);
    if (now.problem != null && !now.problem.equals(before.problem)) {
      LOG.error("{} It takes no part in this cluster.", now.problem);
    }
  }

  private News ask(Peer peer, News before) {
    try {
      Profile profile = Json.read(peers.ask(peer, raft.group, Question.PROFILE), Profile.class);
      return new News(profile, true, profile.incompatibility(peer.name()).orElse(null));
    } catch (GroupMismatchException _) {
      return isOfAnotherCluster(peer) ? new News(null, true, anotherDatabase(peer)) : News.NONE;
    } catch (IOException _) {
      return new News(before.profile, false, null);
    }
  }

  private boolean isOfAnotherCluster(Peer peer) {
    try {
      return peers.groupOf(peer).filter(group -> !group.equals(raft.group)).isPresent();
    } catch (IOException _) {
      return false;
    }
  }

  Cluster.Member self() {
    return describe(raft.self);
  }

  List<Cluster.Member> members() {
    return raft.members().stream().map(this::describe).toList();
  }

  Cluster.Member describe(Peer peer) {
    News last = newsOf(peer);
    Profile profile = last.profile;
    Long commit = profile != null && last.answers ? Long.valueOf(profile.commit()) : null;
    return new Cluster.Member(
        peer.name(),
        role(peer, last),
        peer.address(),
        profile == null ? null : profile.url(),
        profile == null ? null : profile.boltUrl(),
        commit,
        commit == null ? null : Long.valueOf(Math.max(0, furthestCommit() - commit)),
        profile == null ? null : profile.release(),
        last.problem);
  }

  private Cluster.State role(Peer peer, News last) {
    Peer leader = raft.leader();
    if (last.problem != null) {
      return Cluster.State.REFUSED;
    }
    if (leader != null && leader.name().equals(peer.name())) {
      return Cluster.State.LEADER;
    }
    if (!last.answers || last.profile == null) {
      return Cluster.State.UNREACHABLE;
    }
    return last.profile.hasLeader() ? Cluster.State.FOLLOWER : Cluster.State.LEADERLESS;
  }

  private long furthestCommit() {
    return Stream.concat(
            Stream.of(own.get()),
            news.values().stream().flatMap(it -> Stream.ofNullable(it.profile)))
        .mapToLong(Profile::commit)
        .max()
        .orElseThrow();
  }

  private News newsOf(Peer peer) {
    return isSelf(peer) ? new News(own.get(), true, null) : news.getOrDefault(peer, News.NONE);
  }

  private boolean isSelf(Peer peer) {
    return peer.name().equals(raft.self.name());
  }
}
