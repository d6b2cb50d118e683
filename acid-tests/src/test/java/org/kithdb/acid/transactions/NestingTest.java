package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.kithdb.OpenWriteTx;
import org.kithdb.schema.Nodes;

/** A call that could only wait for its own thread is refused. */
class NestingTest extends OnADatabase {
  private static final String WAITS_FOR_ITSELF = "would wait for itself";
  private static final String MUST_NOT_BLOCK = "must not block";

  @Test
  void writeInsideAWriteFunctionIsRefusedAndTheOuterGoesOn() {
    db.update(
        tx -> {
          tx.addNode(items, 2);
          assertNestedWritesAreRefused();
          assertRefused(WAITS_FOR_ITSELF, db::close);
          tx.addNode(items, 3);
        });
    assertHolds(1L, 2L, 3L);
  }

  @Test
  void writeBesideAWriterThatKeepsTheTurnIsRefusedOnTheThreadThatUsedItLast() {
    try (OpenWriteTx tx = db.beginWrite(LONG)) {
      tx.declare(Nodes.of("Other"));
      assertNestedWritesAreRefused();
      inAnotherThread(
              () -> {
                tx.addNode(items, 2);
                assertNestedWritesAreRefused();
              })
          .join();
      tx.commit();
    }
    assertHolds(1L, 2L);
  }

  @Test
  void writeInsideAReadLeavesItsSnapshotAlone() {
    List<Long> seen =
        db.read(
            tx -> {
              db.update(inner -> inner.addNode(items, 2));
              return ids(tx);
            });
    assertThat(seen).containsExactly(1L);
    assertHolds(1L, 2L);
  }

  @Test
  void actionAttachedToACommitCannotWaitForTheLog() {
    onTheLogsThread(
        tx -> {
          assertWaitsAreRefused(MUST_NOT_BLOCK);
          assertRefused(MUST_NOT_BLOCK, db::close);
          assertRefused(MUST_NOT_BLOCK, tx::commit);
        },
        OpenWriteTx::commit);
    assertHolds(1L, 2L);
  }

  @Test
  void actionAttachedToACommitCanRollBack() {
    onTheLogsThread(OpenWriteTx::rollback, tx -> assertRefused("has ended", tx::commit));
    assertHolds(1L);
  }

  /** Gives the log's thread, and then this one, a writer that has seen a commit not yet durable. */
  private void onTheLogsThread(Consumer<OpenWriteTx> action, Consumer<OpenWriteTx> afterwards) {
    Thread caller = Thread.currentThread();
    var handed = new CompletableFuture<OpenWriteTx>();
    CompletableFuture<Void> done;
    do {
      // An action attached too late runs at once, on this thread.
      done =
          link()
              .thenRun(
                  () -> {
                    if (!Thread.currentThread().equals(caller)) {
                      action.accept(handed.join());
                    }
                  });
    } while (done.isDone());
    var _ = link();
    try (OpenWriteTx tx = db.beginWrite(LONG)) {
      tx.addNode(items, 2);
      handed.complete(tx);
      done.join();
      afterwards.accept(tx);
    }
  }

  private CompletableFuture<Integer> link() {
    return db.writeAsync(tx -> tx.addEdge(links, 0, 0));
  }

  private void assertNestedWritesAreRefused() {
    assertWaitsAreRefused(WAITS_FOR_ITSELF);
    assertThat(catchThrowable(link()::join)).cause().hasMessageContaining(WAITS_FOR_ITSELF);
  }

  private void assertWaitsAreRefused(String reason) {
    assertRefused(reason, () -> db.update(tx -> tx.addNode(items, 9)));
    assertRefused(reason, () -> db.write(LONG, tx -> tx.addNode(items, 9)));
    assertRefused(reason, db::beginWrite);
    assertRefused(reason, db::checkpoint);
    assertRefused(reason, db::check);
    assertRefused(reason, () -> db.backup(folder.resolve("backup")));
  }
}
