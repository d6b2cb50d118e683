package org.kithdb.client;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The servers that a client knows of, and the one that it uses. There are several in a cluster. */
final class Servers {
  private static final int DEFAULT_PORT = 7474;

  private static final Map<String, Boolean> USES_TLS =
      Map.of("kith", false, "http", false, "kiths", true, "https", true);

  record Address(String host, int port) {
    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  /** Fixed by the caller's URL, so that no server can talk a client out of it. */
  final boolean usesTls;

  private final CopyOnWriteArrayList<Address> known = new CopyOnWriteArrayList<>();
  private volatile Address current;
  private volatile boolean isCluster;

  /** Takes a URL, in which further members may follow the first after commas. */
  Servers(String url) {
    List<String> parts = List.of(url.split(",", -1));
    URI first = parse(parts.getFirst());
    usesTls = USES_TLS.getOrDefault(first.getScheme(), false);
    current = addressOf(first);
    known.add(current);
    learn(parts.stream().skip(1).map(member -> first.getScheme() + "://" + member).toList());
  }

  Address current() {
    return current;
  }

  /** Whether another server might take what one has refused. */
  boolean isCluster() {
    return isCluster;
  }

  int count() {
    return known.size();
  }

  /** Notes the URLs of a cluster's members. */
  void learn(List<String> members) {
    for (String url : members) {
      known.addIfAbsent(addressOf(parse(url)));
      isCluster = true;
    }
  }

  /** Moves to a cluster's leader. */
  synchronized void follow(String url) {
    learn(List.of(url));
    current = addressOf(parse(url));
  }

  /** Moves on from a server that has failed, unless that has been done. */
  synchronized void leave(Address failed) {
    if (current.equals(failed)) {
      current = known.get((known.indexOf(failed) + 1) % known.size());
    }
  }

  private static Address addressOf(URI url) {
    return new Address(url.getHost(), url.getPort() < 0 ? DEFAULT_PORT : url.getPort());
  }

  /** The message leaves the URL out, because it might hold a password. */
  private static URI parse(String url) {
    try {
      var address = new URI(url);
      if (address.getHost() != null
          && address.getPort() <= 0xFFFF
          && address.getUserInfo() == null
          && address.getScheme() != null
          && USES_TLS.containsKey(address.getScheme())) {
        return address;
      }
    } catch (URISyntaxException _) {
      // Refused below.
    }
    throw new CallException(
        ErrorCode.BAD_REQUEST,
        "A server's URL is kith://HOST:PORT, or kiths://HOST:PORT for TLS, with no user in it.");
  }
}
