package org.kithdb.internal.cypher.show;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.ReadTx;

/** The entries of SHOW DATABASES and SHOW CURRENT USER. */
public final class SessionListing {
  /** Someone who has logged in to a server. */
  public record User(String name, String role) {}

  /** A server binds it while it runs a user's statement. */
  public static final ScopedValue<User> USER = ScopedValue.newInstance();

  /** The one graph goes by the name that Neo4j's clients assume. */
  public static final String DATABASE = "neo4j";

  private SessionListing() {}

  static Stream<Map<String, Object>> databases(ReadTx tx) {
    return Stream.of(
        Map.ofEntries(
            entry("name", DATABASE),
            entry("type", "standard"),
            entry("aliases", List.of()),
            entry("access", "read-write"),
            entry("role", "primary"),
            entry("writer", true),
            entry("requestedStatus", "online"),
            entry("currentStatus", "online"),
            entry("statusMessage", ""),
            entry("default", true),
            entry("home", true),
            entry("constituents", List.of()),
            entry("lastCommittedTxn", tx.commitNumber()),
            entry("options", Map.of())));
  }

  static Stream<Map<String, Object>> user() {
    return USER.isBound()
        ? Stream.of(
            Map.of(
                "user",
                USER.get().name(),
                "roles",
                List.of(USER.get().role()),
                "passwordChangeRequired",
                false,
                "suspended",
                false))
        : Stream.of();
  }
}
