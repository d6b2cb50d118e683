package org.kithdb.internal.server.work;

import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.engine.Replica;
import org.kithdb.internal.server.spi.Cluster;

/**
 * The reply to a write that a cluster's leader starts without first asking the majority. A commit
 * proves by itself that this member still leads. A write that failed or changed nothing has only
 * read, perhaps what is stale, so its reply waits for that proof.
 */
final class LeaderWrite<T> implements Reply<T> {
  private final Cluster cluster;
  private final long term;
  private final Reply<T> reply;
  private volatile boolean hasChanges;

  /** {@code term} is the one in which the member led before the write began. */
  LeaderWrite(Cluster cluster, long term, Reply<T> reply) {
    this.cluster = cluster;
    this.term = term;
    this.reply = reply;
  }

  /** Call it last in the transaction. */
  void beforeCommit(Database database) {
    hasChanges = Replica.hasUncommittedChanges(database);
  }

  @Override
  public void accept(@Nullable T result, @Nullable CallException failure) {
    if (failure == null ? hasChanges : tellsNothingOfTheGraph(failure.code())) {
      reply.accept(result, failure);
      return;
    }
    cluster.whenCurrent(
        unavailable -> {
          if (unavailable != null) {
            reply.fail(unavailable);
          } else if (cluster.leadingTerm() != term) {
            reply.fail(
                new CallException(
                    ErrorCode.NOT_LEADER,
                    "This member lost the lead meanwhile. Nothing was changed, so try again."));
          } else {
            reply.accept(result, failure);
          }
        });
  }

  private static boolean tellsNothingOfTheGraph(ErrorCode code) {
    return code == ErrorCode.OUTCOME_UNKNOWN
        || code == ErrorCode.NOT_LEADER
        || code == ErrorCode.TIMEOUT;
  }
}
