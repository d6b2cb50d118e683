package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenWriteTx;

/** What closing a database does to a transaction that is under way. */
class CloseTest extends OnADatabase {
  private static final String CLOSED = "is closed";

  @Test
  void closeWaitsForAWriteFunctionAndKeepsItsCommit() {
    CompletableFuture<Void> closing =
        db.write(
            tx -> {
              CompletableFuture<Void> waiting = blockedInAnotherThread(db::close);
              tx.addNode(items, 2);
              assertThat(waiting).isNotDone();
              return waiting;
            });
    closing.join();
    open();
    assertHolds(1L, 2L);
  }

  @Test
  void closeRollsBackAnOpenWriterWithoutItsOwner() {
    OpenWriteTx tx = db.beginWrite(LONG);
    tx.addNode(items, 2);
    inAnotherThread(db::close).join();

    assertRefused(CLOSED, tx::commit);
    open();
    assertHolds(1L);
  }

  @Test
  void closeStopsASpinningQuery() {
    assertRefused(
        CLOSED,
        () ->
            db.read(
                tx -> {
                  var _ = inAnotherThread(db::close);
                  return spin(() -> tx.count(items));
                }));
  }

  /** The old reader's memory is mapped from a file that the new database rewrites. */
  @Test
  void queryThatOutlivesItsDatabaseGivesNoAnswer() {
    db.update(tx -> tx.addEdge(links, 0, tx.addNode(items, 2)));
    db.close();
    open();
    assertRefused(
        CLOSED,
        () ->
            db.read(
                tx -> {
                  EdgeCursor cursor = tx.cursor(links.out());
                  cursor.seek(0);
                  db.close();
                  open();
                  db.update(later -> later.deleteNode(items, later.find(items, 2)));
                  db.checkpoint();
                  return cursor.next() ? cursor.neighbour() : -1;
                }));
  }
}
