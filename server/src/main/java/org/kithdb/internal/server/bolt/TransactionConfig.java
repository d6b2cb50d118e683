package org.kithdb.internal.server.bolt;

import java.util.List;
import org.kithdb.internal.server.neo4j.Notification;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.neo4j.Target;

/**
 * What a client asks of one transaction. Its bookmarks need nothing: a commit is acknowledged only
 * once every later transaction sees it.
 *
 * @param timeoutMillis 0 for the server's limit
 * @param warns whether it wants notifications of the one severity that Kith has
 * @param mutedCategories those that it wants none of
 */
record TransactionConfig(
    Target target, long timeoutMillis, boolean warns, List<?> mutedCategories) {
  private static final String SEVERITY = "notifications_minimum_severity";
  private static final String CATEGORIES = "notifications_disabled_categories";

  /** {@code greeting} is what HELLO set for the whole connection. */
  static TransactionConfig of(ExtraFields extras, ExtraFields greeting) {
    if (!extras.text("imp_user", "").isEmpty()) {
      throw Target.noImpersonation();
    }
    String mode = extras.text("mode", "w");
    long timeoutMillis = extras.number("tx_timeout", 0);
    if (!(mode.equals("r") || mode.equals("w")) || timeoutMillis < 0) {
      throw Status.invalid("The mode must be r or w, and tx_timeout cannot be negative.");
    }
    return new TransactionConfig(
        Target.of(extras.text("db", ""), mode.equals("r")),
        timeoutMillis,
        !extras.text(SEVERITY, greeting.text(SEVERITY, "")).equals("OFF"),
        extras.list(CATEGORIES, greeting.list(CATEGORIES, List.of())));
  }

  boolean wants(Notification notification) {
    return warns && !mutedCategories.contains(notification.category());
  }
}
