package org.kithdb.internal.server.neo4j;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.work.Access;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.ServedStatement;
import org.kithdb.internal.server.work.Work;
import org.kithdb.query.QueryException;
import org.kithdb.server.Role;

/** The database that a client has named, and whether it has promised only to read there. */
public record Target(String database, boolean onlyReads) {
  /** Names for the one graph: the one that SHOW DATABASES gives, and Kith's own. */
  private static final List<String> GRAPH = List.of("neo4j", "kith");

  /** The empty name is the graph's. Throws if there is no such database. */
  public static Target of(String name, boolean onlyReads) {
    String database = name.isEmpty() ? GRAPH.getFirst() : name.toLowerCase(Locale.ROOT);
    if (!GRAPH.contains(database) && !database.equals(SystemDatabase.NAME)) {
      throw Status.exact(
          ErrorCode.NOT_FOUND,
          Status.NO_DATABASE,
          "There is no database \"%.200s\". This server has one graph: name none, neo4j or kith."
              .formatted(name));
    }
    return new Target(database, onlyReads);
  }

  /** The refusal of a client that asks to act as another user. */
  public static CallException noImpersonation() {
    return new CallException(
        ErrorCode.FORBIDDEN, "Kith has no impersonation. Log in as that user.");
  }

  /** Whether it is the database that has no graph. */
  public boolean isSystem() {
    return database.equals(SystemDatabase.NAME);
  }

  /** A reader's driver asks for write mode too. What writes is refused when it comes. */
  public Access access(Role role) {
    return onlyReads || isSystem() || role == Role.READER ? Access.READ : Access.WRITE_LATER;
  }

  /** As {@link ServedCypher#find}, if the statement may run here without a look at it. */
  public @Nullable ServedStatement find(ServedCypher cypher, String text) {
    return isSystem() ? null : cypher.find(text);
  }

  /** As {@link ServedCypher#prepare}, and refuses what this database does not run. */
  public ServedStatement prepare(
      ServedCypher cypher, String text, Map<String, @Nullable Object> parameters) {
    if (isSystem()) {
      SystemDatabase.admit(text, parameters);
    }
    return cypher.prepare(text);
  }

  /** Returns the work, unless it breaks the promise only to read. */
  public <T> Work<T> admit(Work<T> work) {
    if (work.writes() && onlyReads) {
      throw new QueryException(
          QueryException.Kind.READ_ONLY,
          "ReadOnly",
          "The statement writes, but was sent in read mode. Send it in write mode.");
    }
    return work;
  }
}
