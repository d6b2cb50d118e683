package org.kithdb.internal.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.function.Supplier;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.engine.Replica;
import org.kithdb.internal.server.spi.Cluster;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A member's graph, through its changes of role.
 *
 * <pre>
 *            elected              deposed, with nothing in flight
 * follower ----------&gt; leader ------------------------------------&gt; follower
 *                        | deposed, with commits in doubt
 *                        +--&gt; reopened at its checkpoint, and the log applied again --&gt; follower
 * </pre>
 *
 * A reopening also restarts the {@link Front}, since plans and procedures hold handles of the old
 * graph. Entries wait meanwhile, so no read that has passed its barrier meets the old one.
 */
final class ReplicatedGraph {
  private static final Logger LOG = LoggerFactory.getLogger(ReplicatedGraph.class);

  private final Supplier<Replica> opener;
  private final Raft raft;
  private final ReplicatedUsers users;
  private final Front front;
  private final ReadBarrier barrier;

  private volatile Replica replica;
  private LogApplier applier;
  private volatile @Nullable Tenure tenure;
  private long applied;
  private long lastChange;
  private boolean closed;

  ReplicatedGraph(
      Supplier<Replica> opener,
      Raft raft,
      ReplicatedUsers users,
      Front front,
      ReadBarrier barrier) {
    this.opener = opener;
    this.raft = raft;
    this.users = users;
    this.front = front;
    this.barrier = barrier;
    replica = opener.get();
    applier = new LogApplier(replica, users);
    skipTo(replica.checkpointed().raftIndex());
  }

  private void skipTo(long checkpointed) {
    applied = Math.max(applied, checkpointed);
    lastChange = applied;
    barrier.applied(applied);
  }

  /** The present opening, which may be closed at any moment. */
  Replica replica() {
    return replica;
  }

  /** See {@link Cluster#leadingTerm}. It changes before an entry of a later term is applied. */
  long leadingTerm() {
    Tenure own = tenure;
    return own == null ? 0 : own.term;
  }

  /** Serves clients, unless it is still waiting for its first snapshot. */
  synchronized void serve() {
    front.stop();
    if (!replica.checkpointed().equals(Watermarks.NONE)) {
      front.start(replica.database());
    }
  }

  synchronized void apply(LogEntryProto entry) {
    // A snapshot may have overtaken it.
    if (closed || entry.getIndex() <= applied) {
      return;
    }
    Tenure own = tenure;
    if (own != null && !(entry.getTerm() == own.term && confirms(own, entry))) {
      stepDown(own);
    }
    applier.apply(entry);
    applied = entry.getIndex();
    lastChange = Entry.of(entry) instanceof Entry.Barrier ? lastChange : applied;
    barrier.applied(applied);
  }

  /** An entry after which only barriers have been applied. */
  synchronized long lastChange() {
    return lastChange;
  }

  private static boolean confirms(Tenure own, LogEntryProto entry) {
    return !(Entry.of(entry) instanceof Entry.Piece piece)
        || piece.term() != own.term
        || own.confirm(piece);
  }

  /** Takes writes. Every entry of the earlier terms must have been applied. */
  synchronized void lead(long term) {
    if (closed) {
      return;
    }
    Tenure earlier = tenure;
    if (earlier != null) {
      stepDown(earlier);
    }
    var next = new Tenure(raft, term);
    tenure = next;
    replica.lead(next);
    LOG.info("Member {} leads in term {}.", raft.self.name(), term);
  }

  /**
   * Throws if the graph has failed, unless a lost lead explains that and a reopening will mend it.
   * A leader would otherwise keep the lead, and refuse every write.
   */
  void requireWorking() {
    if (replica.failure() == null) {
      return;
    }
    synchronized (this) {
      StorageException failure = replica.failure();
      Tenure own = tenure;
      if (failure != null && (own == null || (raft.leads() && raft.term() == own.term))) {
        throw new KithException(
            "Its graph cannot be written (%s). Check the disk and the memory, and start it again."
                .formatted(PeerCalls.reason(failure)),
            failure);
      }
    }
  }

  /** Ends its tenure, if it has one, and returns what remains to be done. It does not block. */
  Runnable depose() {
    Tenure own = tenure;
    if (own == null) {
      return () -> {};
    }
    own.end();
    return () -> stepDown(own);
  }

  private synchronized void stepDown(Tenure own) {
    if (!own.equals(tenure)) {
      return;
    }
    own.end();
    tenure = null;
    if (!replica.follow()) {
      LOG.warn(
          "Member {} lost the lead with commits in doubt, and reopens its graph.",
          raft.self.name());
      reopen(() -> {});
    }
  }

  /** Closes the graph, lets {@code replacement} put a snapshot in its folder, and opens that. */
  synchronized Watermarks replace(Runnable replacement) {
    depose().run();
    if (!closed) {
      reopen(replacement);
    }
    return replica.checkpointed();
  }

  private void reopen(Runnable whileClosed) {
    barrier.refuseDuring(front::stop);
    replica.close();
    whileClosed.run();
    replica = opener.get();
    applier = new LogApplier(replica, users);
    long checkpointed = replica.checkpointed().raftIndex();
    try {
      for (long index = checkpointed + 1; index <= applied; index++) {
        applier.apply(requireNonNull(raft.log().get(index)));
      }
    } catch (IOException e) {
      throw FileErrors.failed("read the cluster's log", e);
    }
    skipTo(checkpointed);
    serve();
  }

  synchronized void close() {
    closed = true;
    Tenure own = tenure;
    tenure = null;
    if (own != null) {
      own.end();
    }
    barrier.refuseDuring(front::stop);
    replica.close();
  }
}
