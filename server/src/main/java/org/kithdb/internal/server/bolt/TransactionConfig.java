package org.kithdb.internal.server.bolt;

import java.util.List;
import java.util.Locale;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/**
 * What a client asks of one transaction. Its bookmarks need nothing: a commit is acknowledged only
 * once every later transaction sees it.
 *
 * @param timeoutMillis 0 for the server's limit
 * @param warns whether it wants notifications
 */
record TransactionConfig(String database, boolean onlyReads, long timeoutMillis, boolean warns) {
  /** Kith's warnings have no finer category. */
  static final String WARNING_CATEGORY = "GENERIC";

  /**
   * Names for the one database: its own, the one that programs spell out, and the one that drivers
   * probe.
   */
  private static final List<String> DATABASES = List.of("kith", "neo4j", "system");

  private static final String SEVERITY = "notifications_minimum_severity";
  private static final String CATEGORIES = "notifications_disabled_categories";

  /** {@code greeting} is what HELLO set for the whole connection. */
  static TransactionConfig of(ExtraFields extras, ExtraFields greeting) {
    if (!extras.text("imp_user", "").isEmpty()) {
      throw new CallException(
          ErrorCode.FORBIDDEN, "Kith has no impersonation. Log in as that user.");
    }
    String mode = extras.text("mode", "w");
    long timeoutMillis = extras.number("tx_timeout", 0);
    if (!(mode.equals("r") || mode.equals("w")) || timeoutMillis < 0) {
      throw Status.invalid("The mode must be r or w, and tx_timeout cannot be negative.");
    }
    boolean warns =
        !extras.text(SEVERITY, greeting.text(SEVERITY, "")).equals("OFF")
            && !extras
                .list(CATEGORIES, greeting.list(CATEGORIES, List.of()))
                .contains(WARNING_CATEGORY);
    return new TransactionConfig(
        database(extras.text("db", "")), mode.equals("r"), timeoutMillis, warns);
  }

  private static String database(String name) {
    if (name.isEmpty()) {
      return DATABASES.getFirst();
    }
    if (!DATABASES.contains(name.toLowerCase(Locale.ROOT))) {
      throw Status.exact(
          ErrorCode.NOT_FOUND,
          Status.NO_DATABASE,
          "There is no database \"%.200s\". This server has one: name none, or kith."
              .formatted(name));
    }
    return name;
  }
}
