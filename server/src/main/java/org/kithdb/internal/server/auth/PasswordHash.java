package org.kithdb.internal.server.auth;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** A salted PBKDF2 hash. It carries its own cost, so the cost of new ones can rise. */
final class PasswordHash {
  static final int ITERATIONS = 600_000;

  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;
  private static final HexFormat HEX = HexFormat.of();
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern ENCODED =
      Pattern.compile("pbkdf2-sha256:([1-9]\\d{0,6}):(\\p{XDigit}{32}):(\\p{XDigit}{64})");

  private final int iterations;
  private final byte[] salt;
  private final byte[] hash;

  private PasswordHash(int iterations, byte[] salt, byte[] hash) {
    this.iterations = iterations;
    this.salt = salt;
    this.hash = hash;
  }

  static PasswordHash of(String password, int iterations) {
    byte[] salt = new byte[SALT_BYTES];
    RANDOM.nextBytes(salt);
    return new PasswordHash(iterations, salt, derive(password, salt, iterations));
  }

  static PasswordHash decode(String text) {
    Matcher parts = ENCODED.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("Not a password hash.");
    }
    return new PasswordHash(
        Integer.parseInt(parts.group(1)),
        HEX.parseHex(parts.group(2)),
        HEX.parseHex(parts.group(3)));
  }

  String encode() {
    return "pbkdf2-sha256:%s:%s:%s".formatted(iterations, HEX.formatHex(salt), HEX.formatHex(hash));
  }

  boolean matches(String password) {
    return MessageDigest.isEqual(hash, derive(password, salt, iterations));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PasswordHash that && Arrays.equals(hash, that.hash);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(hash);
  }

  private static byte[] derive(String password, byte[] salt, int iterations) {
    try {
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
          .getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has PBKDF2.", e);
    }
  }
}
