package org.kithdb.internal.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that stand in for passwords. Only their hashes are kept, so neither a heap dump nor
 * the time of a look-up gives one away.
 */
final class SessionTokens {
  static final Duration LIFETIME = Duration.ofHours(12);
  static final int MOST = 10_000;

  /** Keeps one user's logins from pushing out everyone else's. */
  static final int MOST_PER_USER = 100;

  private static final int TOKEN_BYTES = 32;

  private record Grant(Account account, long expiry) {}

  private final SecureRandom random = new SecureRandom();
  private final LongSupplier nanoClock;

  /** By the token's hash, oldest first. */
  private final LinkedHashMap<String, Grant> grants = new LinkedHashMap<>();

  SessionTokens(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** A new token. At a limit, it takes the place of the oldest. */
  synchronized String issue(Account account) {
    long now = nanoClock.getAsLong();
    grants.values().removeIf(grant -> now - grant.expiry >= 0);
    List<String> own =
        grants.entrySet().stream()
            .filter(entry -> entry.getValue().account.name().equals(account.name()))
            .map(Map.Entry::getKey)
            .toList();
    if (own.size() >= MOST_PER_USER) {
      grants.remove(own.getFirst());
    } else if (grants.size() >= MOST) {
      grants.pollFirstEntry();
    }
    byte[] secret = new byte[TOKEN_BYTES];
    random.nextBytes(secret);
    String token = Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    grants.put(hash(token), new Grant(account, now + LIFETIME.toNanos()));
    return token;
  }

  /** The token's user with its present role, or null if the token is unknown or has ended. */
  @Nullable Account find(String token, UsersSnapshot users) {
    String hash = hash(token);
    synchronized (this) {
      Grant grant = grants.get(hash);
      if (grant == null) {
        return null;
      }
      Account current = users.find(grant.account.name());
      if (current == null
          || !current.password().equals(grant.account.password())
          || nanoClock.getAsLong() - grant.expiry >= 0) {
        grants.remove(hash);
        return null;
      }
      return current;
    }
  }

  synchronized void revoke(String token) {
    grants.remove(hash(token));
  }

  /** A token is too random to guess from its hash, so that needs no salt and can be quick. */
  private static String hash(String token) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
