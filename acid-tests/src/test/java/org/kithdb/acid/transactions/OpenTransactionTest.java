package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.schema.Nodes;

class OpenTransactionTest extends OnADatabase {
  @Test
  void changesAreSeenOnlyByTheirWriterUntilItCommits() {
    try (OpenWriteTx tx = db.beginWrite()) {
      tx.addNode(items, 2);
      assertThat(ids(tx)).containsExactly(1L, 2L);
      assertThat(db.<List<Long>>read(this::ids)).containsExactly(1L);
      tx.commit();
    }
    assertHolds(1L, 2L);
  }

  @Test
  void rollbackUndoesDataAndDeclarations() {
    OpenWriteTx tx = db.beginWrite();
    tx.declare(Nodes.of("Other"));
    tx.deleteNode(items, tx.find(items, 1));
    tx.addNode(items, 2);
    tx.rollback();

    assertThat(db.schema().findTable("Other")).isEmpty();
    assertHolds(1L);
  }

  @Test
  void closingWithoutACommitRollsBack() {
    try (OpenWriteTx tx = db.beginWrite()) {
      tx.addNode(items, 2);
    }
    assertHolds(1L);
  }

  @Test
  void refusedChangeLeavesTheTransactionUsable() {
    try (OpenWriteTx tx = db.beginWrite()) {
      assertThatThrownBy(() -> tx.addNode(items, 1)).isInstanceOf(ConstraintException.class);
      tx.addNode(items, 2);
      tx.commit();
    }
    assertHolds(1L, 2L);
  }

  @Test
  void endingAWriterAgainTouchesNeitherItsCommitNorTheNextWriter() {
    OpenWriteTx first = db.beginWrite();
    first.addNode(items, 2);
    first.commit();
    try (OpenWriteTx second = db.beginWrite()) {
      second.addNode(items, 3);
      first.rollback();
      first.cancel();
      first.close();
      assertRefused("has ended", first::commit);
      second.commit();
    }
    assertHolds(1L, 2L, 3L);
  }

  @Test
  void closingASnapshotAgainDoesNotReleaseALaterOne() {
    OpenReadTx first = db.beginRead();
    first.close();
    try (OpenReadTx second = db.beginRead()) {
      first.close();
      first.cancel();
      replaceTheItemManyTimes();
      assertThat(ids(second)).containsExactly(1L);
    }
  }

  @Test
  void nextWriterWaitsForOneThatHasToldItsNumberAndSeesItsCommit() {
    try (OpenWriteTx tx = db.beginWrite()) {
      long number = tx.commitNumber();
      tx.addNode(items, 2);
      CompletableFuture<Void> next =
          blockedInAnotherThread(() -> db.update(w -> w.addNode(items, 10L + w.count(items))));
      tx.addNode(items, 3);
      assertThat(next).isNotDone();
      assertThat(tx.commitNumber()).isEqualTo(number);
      tx.commit();
      next.join();
    }
    assertHolds(1L, 2L, 3L, 13L);
  }

  @Test
  void writerAndItsCursorPassFromThreadToThread() {
    var begun = new CompletableFuture<OpenWriteTx>();
    inAnotherThread(() -> begun.complete(db.beginWrite())).join();
    OpenWriteTx tx = begun.join();
    int one = tx.find(items, 1);
    EdgeCursor cursor = tx.cursor(links.out());
    inAnotherThread(() -> tx.addEdge(links, one, tx.addNode(items, 2))).join();
    inAnotherThread(() -> cursor.seek(one)).join();
    assertThat(cursor.next()).isTrue();
    assertThat(cursor.neighbour()).isEqualTo(tx.find(items, 2));
    inAnotherThread(tx::commit).join();

    db.update(next -> next.addNode(items, 3));
    assertHolds(1L, 2L, 3L);
  }

  @Test
  void snapshotPassesFromThreadToThreadAndBlocksNoWriter() {
    OpenReadTx tx = db.beginRead();
    replaceTheItemManyTimes();
    inAnotherThread(() -> assertThat(ids(tx)).containsExactly(1L)).join();
    inAnotherThread(tx::close).join();

    assertRefused("has ended", () -> ids(tx));
    assertHolds(300L);
  }

  /** Enough commits, and a checkpoint, for memory that no snapshot holds to be reused. */
  private void replaceTheItemManyTimes() {
    for (long id = 2; id <= 300; id++) {
      long next = id;
      var _ =
          db.writeAsync(
              tx -> tx.deleteNode(items, tx.find(items, next - 1)) && tx.addNode(items, next) >= 0);
    }
    db.checkpoint();
  }
}
