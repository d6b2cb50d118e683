package org.kithdb.internal.cluster;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.internal.log.CommitGroup;
import org.kithdb.internal.log.GroupCommit;

/**
 * One term as the leader, in which the cluster's log is the database's.
 *
 * <p>One piece is in flight at a time, while the next group fills. A piece is sent until it is
 * committed or the term is over, so the log of a term has no gap, and the only failure is one that
 * leaves its outcome to the next leader.
 */
final class Tenure implements GroupCommit.Sink {
  private static final int PIECE_BYTES = 1 << 20;
  private static final long RETRY_NANOS = 20_000_000;

  /** Runs at once. It is another only to show that the tests can tell an early acknowledgement. */
  static volatile Executor replication = Runnable::run;

  private record InFlight(Entry.Piece piece, CompletableFuture<Boolean> committed) {}

  final long term;
  private final Raft raft;
  private volatile @Nullable InFlight inFlight;
  private volatile boolean ended;

  Tenure(Raft raft, long term) {
    this.raft = raft;
    this.term = term;
  }

  @Override
  public long write(CommitGroup group) {
    long start = System.nanoTime();
    MemorySegment records = group.records();
    int length = Math.toIntExact(records.byteSize());
    long first = group.lastCommit() - group.commits() + 1;
    for (int offset = 0; offset < length; offset += PIECE_BYTES) {
      byte[] bytes =
          records
              .asSlice(offset, Math.min(PIECE_BYTES, length - offset))
              .toArray(ValueLayout.JAVA_BYTE);
      var piece =
          new Entry.Piece(
              term, first, group.commits(), length, offset, UnsafeByteOperations.unsafeWrap(bytes));
      replication.execute(() -> replicate(piece));
    }
    return System.nanoTime() - start;
  }

  private void replicate(Entry.Piece piece) {
    var committed = new CompletableFuture<Boolean>();
    inFlight = new InFlight(piece, committed);
    while (!committed.isDone() && !ended && raft.term() == term) {
      var _ = CompletableFuture.anyOf(committed, raft.append(piece).handle((_, _) -> true)).join();
      if (!committed.isDone()) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
    committed.complete(false);
    if (!committed.join()) {
      throw new IllegalStateException("Term " + term + " is over.");
    }
  }

  /** Tells of a committed piece of this term. Returns false if it had been given up for lost. */
  boolean confirm(Entry.Piece piece) {
    InFlight sent = inFlight;
    if (sent == null
        || sent.piece.firstCommit() != piece.firstCommit()
        || sent.piece.offset() != piece.offset()) {
      return true; // It is a copy of an earlier one.
    }
    sent.committed.complete(true);
    return sent.committed.join();
  }

  /** Gives up on what is in flight. It does not block. */
  void end() {
    ended = true;
    InFlight sent = inFlight;
    if (sent != null) {
      sent.committed.complete(false);
    }
  }

  @Override
  public StorageException explain(Throwable failure) {
    return new StorageException(
        "Member %s lost the lead before a majority had confirmed this commit. The next leader may or may not have it: read the graph to find out."
            .formatted(raft.self.name()),
        failure);
  }

  @Override
  public void close() {}
}
