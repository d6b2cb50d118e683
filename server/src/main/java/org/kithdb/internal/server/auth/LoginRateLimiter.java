package org.kithdb.internal.server.auth;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.function.LongSupplier;

/**
 * Limits the wrong passwords from each address: a burst, and then one to each interval. A guess
 * counts from when it starts until it proves right, so sending many at once gains nothing.
 */
final class LoginRateLimiter {
  static final int BURST = 10;
  static final Duration INTERVAL = Duration.ofSeconds(6);
  static final int MOST_ADDRESSES = 10_000;

  private static final int IPV6_NETWORK_BYTES = 8;

  private final LongSupplier nanoClock;

  /** When each address will be forgiven all its guesses; the latest to guess comes last. */
  private final LinkedHashMap<String, Long> forgivenAt = new LinkedHashMap<>();

  LoginRateLimiter(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  synchronized boolean allows(SocketAddress from) {
    return debt(network(from), nanoClock.getAsLong()) <= (BURST - 1) * INTERVAL.toNanos();
  }

  synchronized void count(SocketAddress from) {
    String network = network(from);
    long now = nanoClock.getAsLong();
    forgivenAt.putLast(network, now + debt(network, now) + INTERVAL.toNanos());
    if (forgivenAt.size() > MOST_ADDRESSES) {
      forgivenAt.pollFirstEntry();
    }
  }

  /** Takes back one guess that was right. The wrong ones still count. */
  synchronized void forgive(SocketAddress from) {
    forgivenAt.computeIfPresent(network(from), (_, time) -> time - INTERVAL.toNanos());
  }

  private long debt(String network, long now) {
    return Math.max(0, forgivenAt.getOrDefault(network, now) - now);
  }

  /** One IPv6 client commonly owns a whole /64. */
  private static String network(SocketAddress from) {
    if (!(from instanceof InetSocketAddress socket)) {
      return String.valueOf(from);
    }
    return socket.getAddress() instanceof Inet6Address six
        ? HexFormat.of().formatHex(six.getAddress(), 0, IPV6_NETWORK_BYTES)
        : socket.getAddress().getHostAddress();
  }
}
