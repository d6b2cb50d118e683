package org.kithdb.internal.server.http;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.neo4j.Target;
import org.kithdb.internal.server.work.Access;
import org.kithdb.internal.server.work.Caller;
import org.kithdb.internal.server.work.Reply;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Transaction;

/**
 * The Query API's open transactions, which belong to no connection. Each rolls itself back when its
 * time is up, so an expired one need only be forgotten.
 */
final class QueryTransactions {

  record Open(
      String id,
      Login owner,
      Target target,
      Transaction transaction,
      long deadlineNanos,
      Instant expires) {
    /** The member of an answer that names it. */
    Map<String, ?> description() {
      return Map.of("transaction", Map.of("id", id, "expires", expires));
    }

    private boolean hasExpired() {
      return System.nanoTime() - deadlineNanos >= 0;
    }
  }

  private final Service service;

  private final Map<String, Open> byId = new ConcurrentHashMap<>();

  QueryTransactions(Service service) {
    this.service = service;
  }

  /** Tells {@code begun} once it has its snapshot. {@code timeoutMillis} may be 0. */
  Open begin(Caller caller, Target target, long timeoutMillis, Reply<Rows> begun) {
    Login owner = caller.login();
    byId.values().removeIf(Open::hasExpired);
    // A limit of its own is never put off for a slow client, so the time that it is told holds.
    long most = Math.max(1, service.limits().transactionTime().toMillis());
    long millis = timeoutMillis == 0 ? most : Math.min(timeoutMillis, most);
    Access access = target.access(owner.role());
    var open =
        new Open(
            UUID.randomUUID().toString(),
            owner,
            target,
            service.dispatcher().begin(access, caller, millis, begun),
            System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis),
            Instant.now().plusMillis(millis).truncatedTo(ChronoUnit.SECONDS));
    byId.put(open.id, open);
    return open;
  }

  /** To all but its owner, and in another database, a transaction is not there. */
  Open find(String id, Login caller, String database) {
    Open open = byId.get(id);
    if (open == null
        || open.hasExpired()
        || !open.owner.user().equals(caller.user())
        || open.target.isSystem() != Target.of(database, false).isSystem()) {
      throw notFound(id);
    }
    try {
      open.owner.requireCurrent();
    } catch (CallException ended) {
      abort(open, ended);
      throw notFound(id);
    }
    return open;
  }

  /** Commits or rolls back, after the statements that it has been given. */
  void end(Open open, boolean commits, Reply<Rows> ended) {
    byId.remove(open.id);
    open.transaction.end(commits, ended);
  }

  /** Rolls back, unless it has ended. */
  void abort(Open open, CallException reason) {
    byId.remove(open.id);
    open.transaction.abort(reason);
  }

  private static CallException notFound(String id) {
    return Status.exact(
        ErrorCode.NOT_FOUND,
        Status.INVALID,
        "There is no open transaction \"%.200s\". It may have ended, failed or expired. Begin another."
            .formatted(id));
  }
}
