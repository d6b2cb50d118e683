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

/** One version of the users, with the logins that have been checked against it. */
final class UsersSnapshot {
  private static final String KEYED_HASH = "HmacSHA256";

  /** By fingerprint, the checks that are under way or have succeeded. */
  final Map<String, CompletableFuture<Login>> checks = new ConcurrentHashMap<>();

  private final SortedMap<String, Account> accounts;
  private final SecretKey key;

  UsersSnapshot(SortedMap<String, Account> accounts) {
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

  @Nullable Account find(String user) {
    return accounts.get(user);
  }

  /** Whether it has this user, with the same role and password. */
  boolean has(Account account) {
    return account.equals(accounts.get(account.name()));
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

  /** The account, if the password is right. An unknown name takes as long as a known one. */
  @Nullable Account verify(String user, String password) {
    Account account = accounts.getOrDefault(user, accounts.firstEntry().getValue());
    return account.password().matches(password) && account.name().equals(user) ? account : null;
  }
}
