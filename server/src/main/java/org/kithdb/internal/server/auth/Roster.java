package org.kithdb.internal.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.kithdb.server.Role;

/** One version of the users, with the logins that have been checked against it. */
final class Roster {
  private static final String KEYED_HASH = "HmacSHA256";

  /** By fingerprint, the checks that are under way or have succeeded. */
  final Map<String, CompletableFuture<Role>> checks = new ConcurrentHashMap<>();

  private final SortedMap<String, Account> accounts;
  private final SecretKey key;

  Roster(SortedMap<String, Account> accounts) {
    this.accounts = accounts;
    try {
      key = KeyGenerator.getInstance(KEYED_HASH).generateKey();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + KEYED_HASH, e);
    }
  }

  boolean isEmpty() {
    return accounts.isEmpty();
  }

  /** Stands for a name and a password. It is quick, and says nothing without this process's key. */
  String fingerprint(String user, String password) {
    try {
      Mac mac = Mac.getInstance(KEYED_HASH);
      mac.init(key);
      String both = user.length() + ":" + user + password;
      return HexFormat.of().formatHex(mac.doFinal(both.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + KEYED_HASH, e);
    }
  }

  /** The role, if the password is right. An unknown name takes as long as a known one. */
  @Nullable Role verify(String user, String password) {
    Account account = accounts.getOrDefault(user, accounts.firstEntry().getValue());
    return account.password().matches(password) && account.name().equals(user)
        ? account.role()
        : null;
  }
}
