package org.kithdb;

/**
 * A write transaction that stays open across calls. It may pass from thread to thread.
 *
 * {@snippet :
 * try (OpenWriteTx tx = db.beginWrite()) {
 *   tx.addNode(people, 7);
 *   tx.commit();
 * }
 * }
 *
 * <p>Others can write while it is idle. If they change what it has been told, its next call or its
 * commit throws {@link org.kithdb.error.ConflictException}, and it should be run again. Once it has
 * called {@link #declare}, {@link #commitNumber} or {@link #scan}, others wait for its end.
 *
 * <p>When its time limit passes, it is cancelled or the database is closed, it is rolled back
 * without waiting for its owner, whose next call throws. That guard makes each call slower than in
 * {@link Database#write}.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface OpenWriteTx extends WriteTx, AutoCloseable {
  /** Commits, and returns once that is durable. */
  void commit();

  /** Undoes every change. Does nothing if the transaction has ended. */
  void rollback();

  /** As {@link #rollback}. */
  @Override
  void close();
}
