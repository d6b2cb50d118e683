package org.kithdb.internal.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/**
 * How a member starts.
 *
 * @param peers itself and others. Once it has joined, the cluster's log says who the members are
 * @param listenAddress {@code HOST:PORT} to listen on for members, if that is not its address
 * @param advertisedHost the host by which clients reach it, if that is not the members' one
 */
public record ClusterConfig(
    String name,
    List<Peer> peers,
    @Nullable String listenAddress,
    @Nullable String advertisedHost,
    @Nullable MutualTls tls) {
  public ClusterConfig {
    if (peers.stream().noneMatch(peer -> peer.name().equals(name))) {
      throw new KithException(
          "Member %s is not in the cluster's list. Add it there as %s=HOST:PORT."
              .formatted(name, name));
    }
    if (advertisedHost != null && !Peer.isHost(advertisedHost)) {
      throw new KithException(
          "advertisedHost is '%s', which is no host. Give a name or an IP address, with no port, and put IPv6 in brackets."
              .formatted(advertisedHost));
    }
  }

  Peer self() {
    return peers.stream().filter(peer -> peer.name().equals(name)).findFirst().orElseThrow();
  }

  List<Peer> others() {
    return peers.stream().filter(peer -> !peer.name().equals(name)).toList();
  }

  Peer listener() {
    return listenAddress == null ? self() : Peer.parse(name, listenAddress);
  }

  /** Refuses a member that could not be told from a stranger. */
  void requireSafe(Peer peer) {
    if (tls == null) {
      peer.requireLoopback();
    }
  }
}
