package org.kithdb.internal.cluster;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.net.Listeners;

/** A member's name, and where the other members reach it. */
public record Peer(String name, String host, int port) {
  /** Reads a list such as {@code a=one:7700,b=two:7700}. */
  public static List<Peer> parseAll(String list) {
    List<Peer> peers = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      String[] parts = item.strip().split("=", 2);
      if (parts.length < 2) {
        throw new KithException("'%s' is no member. Write each as NAME=HOST:PORT.".formatted(item));
      }
      Peer peer = parse(parts[0], parts[1]);
      peer.requireNewAmong(peers);
      peers.add(peer);
    }
    return List.copyOf(peers);
  }

  static Peer parse(String name, String address) {
    if (!name.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")) {
      throw new KithException(
          "'%s' is no name for a member. Use up to 64 letters, digits and _ . -".formatted(name));
    }
    try {
      var url = new URI("kith://" + address);
      if (url.getPort() > 0
          && url.getPort() <= 0xFFFF
          && address.equals(url.getHost() + ":" + url.getPort())) {
        return new Peer(name, url.getHost(), url.getPort());
      }
    } catch (URISyntaxException _) {
      // Refused below.
    }
    throw new KithException(
        "'%s' is no address for member %s. Write it as HOST:PORT.".formatted(address, name));
  }

  /** Whether a URL can name it, as clients will have to. */
  static boolean isHost(String text) {
    try {
      return text.equals(new URI("kith://" + text).getHost());
    } catch (URISyntaxException _) {
      return false;
    }
  }

  static Peer of(RaftPeer peer) {
    return parse(peer.getId().toString(), peer.getAddress());
  }

  void requireNewAmong(List<Peer> others) {
    for (Peer other : others) {
      if (other.name.equals(name) || other.address().equals(address())) {
        throw new KithException(
            "%s has the name or the address of %s. Each member needs its own."
                .formatted(this, other));
      }
    }
  }

  /** Refuses an address that other machines could reach, or that is on another machine. */
  void requireLoopback() {
    if (!Listeners.resolve(host).isLoopbackAddress()) {
      throw new KithException(
          "Member %s is at %s, and without mutual TLS a cluster stays on loopback. Set clusterTls in the configuration of every member."
              .formatted(name, address()));
    }
  }

  String address() {
    return host + ":" + port;
  }

  RaftPeerId id() {
    return RaftPeerId.valueOf(name);
  }

  RaftPeer toRaft() {
    return RaftPeer.newBuilder().setId(name).setAddress(address()).build();
  }

  @Override
  public String toString() {
    return name + "=" + address();
  }
}
