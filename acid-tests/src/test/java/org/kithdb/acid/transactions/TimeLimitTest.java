package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.kithdb.ReadTx.NONE;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.CancelledException;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;

/** Time limits and cancellation. */
class TimeLimitTest extends OnADatabase {
  /** Loops that the compiler could otherwise turn into ones that never look at the transaction. */
  enum Loop {
    COUNT,
    KEY,
    PROPERTY,
    NO_ROW,
    LIST,
    END_OF_LIST
  }

  private Object spin(Loop loop, ReadTx tx) {
    Property id = items.property("id");
    EdgeCursor cursor = tx.cursor(links.out());
    cursor.seek(0);
    while (true) {
      switch (loop) {
        case COUNT -> tx.count(items);
        case KEY -> tx.find(items, 7);
        case PROPERTY -> tx.getLong(id, 0);
        case NO_ROW -> tx.getLong(id, NONE);
        case LIST -> cursor.seek(0);
        case END_OF_LIST -> cursor.next();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void spinningQueryStopsAtItsLimit(Loop loop) {
    assertTimesOut(() -> db.read(SHORT.multipliedBy(4), tx -> spin(loop, tx)));
  }

  @Test
  void spinningSnapshotStopsAtItsLimit() {
    try (OpenReadTx tx = db.beginRead(SHORT)) {
      assertTimesOut(() -> spin(Loop.COUNT, tx));
    }
  }

  @Test
  void spinningWriteIsRolledBackAtItsLimit() {
    assertTimesOut(() -> db.write(SHORT, this::addForEver));
    assertHolds(1L);
  }

  @Test
  void writeThatIgnoresItsLimitCannotCommit() {
    assertTimesOut(
        () ->
            db.write(
                SHORT,
                tx -> {
                  tx.addNode(items, 2);
                  assertTimesOut(() -> spin(Loop.COUNT, tx));
                  return true;
                }));
    assertHolds(1L);
  }

  @Test
  void spinningProceduresStopAtTheirLimit() {
    assertTimesOut(() -> reading(tx -> spin(Loop.KEY, tx)).call(new Nothing(), SHORT));
    assertTimesOut(() -> writing(this::addForEver).call(new Nothing(), SHORT));
    assertHolds(1L);
  }

  @Test
  void everyFormOfSpinningTransactionCanBeCancelledFromAnotherThread() {
    Consumer<ReadTx> query = tx -> spin(Loop.PROPERTY, cancelledSoon(tx));
    Consumer<WriteTx> update = tx -> addForEver(cancelledSoon(tx));

    assertCancelled(() -> db.read(tx -> spin(Loop.PROPERTY, cancelledSoon(tx))));
    assertCancelled(() -> db.update(update));
    assertCancelled(() -> reading(query).call(new Nothing()));
    assertCancelled(() -> writing(update).call(new Nothing()));
    assertThat(catchThrowable(writing(update).callAsync(new Nothing())::join))
        .hasCauseInstanceOf(CancelledException.class);
    try (OpenReadTx tx = db.beginRead()) {
      assertCancelled(() -> query.accept(tx));
    }
    try (OpenWriteTx tx = db.beginWrite(LONG)) {
      assertCancelled(() -> update.accept(tx));
      assertCancelled(tx::commit);
    }
    assertHolds(1L);
  }

  @Test
  void cancellingOneReaderLeavesTheOthers() {
    try (OpenReadTx cancelled = db.beginRead();
        OpenReadTx other = db.beginRead()) {
      cancelled.cancel();
      assertCancelled(() -> ids(cancelled));
      assertThat(ids(other)).containsExactly(1L);
    }
  }

  @Test
  void abandonedWriterIsRolledBackAtItsLimitAndTheNextProceeds() {
    var abandoned = new CompletableFuture<OpenWriteTx>();
    while (!abandoned.isDone()) {
      inAnotherThread(() -> abandonWithAChange(abandoned)).join();
    }
    db.update(tx -> tx.addNode(items, 3));

    assertTimesOut(() -> abandoned.join().addNode(items, 4));
    assertTimesOut(abandoned.join()::commit);
    assertHolds(1L, 3L);
  }

  private void abandonWithAChange(CompletableFuture<OpenWriteTx> abandoned) {
    OpenWriteTx tx = db.beginWrite(SHORT);
    try { // One that has declared something is never parked.
      tx.declare(Nodes.of("Other"));
      tx.addNode(items, 2);
      abandoned.complete(tx);
    } catch (CancelledException tooSoon) {
      // On a busy machine the limit can pass first, and the caller tries again.
    }
  }

  @Test
  void cancelledWriterIsRolledBackWithoutItsOwner() {
    OpenWriteTx tx = db.beginWrite(LONG);
    tx.addNode(items, 2);
    CompletableFuture<Void> next =
        blockedInAnotherThread(() -> db.update(w -> w.addNode(items, 3)));
    inAnotherThread(tx::cancel).join();
    next.join();

    assertCancelled(tx::commit);
    assertHolds(1L, 3L);
  }

  @Test
  void writerThatIsBusyAtItsLimitLeavesNothingInTheNextOnesCommit() {
    for (int round = 0; round < 30; round++) {
      OpenWriteTx tx = db.beginWrite(Duration.ofMillis(1 + round % 5));
      CompletableFuture<Void> next =
          inAnotherThread(() -> db.update(w -> w.addEdge(links, 0, w.find(items, 1))));
      assertTimesOut(() -> addForEver(tx));
      while (!next.isDone()) {
        assertTimesOut(() -> tx.addNode(items, 2));
      }
      next.join();
    }
    assertThat(db.<Integer>read(tx -> tx.count(links))).isEqualTo(30);
    assertHolds(1L);
  }

  @Test
  void ownerCanWriteAgainAsSoonAsItKnowsThatItsTransactionHasStopped() {
    for (int round = 0; round < 50; round++) {
      db.beginWrite(LONG).cancel();
      OpenWriteTx late = db.beginWrite(Duration.ofMillis(1));
      assertTimesOut(() -> addForEver(late));
    }
    db.update(tx -> tx.addNode(items, 2));
    assertHolds(1L, 2L);
  }

  @Test
  void commitThatRacesWithCancellingIsThereExactlyIfItReturned() {
    int committed = 0;
    for (int round = 0; round < 200; round++) {
      try (OpenWriteTx tx = db.beginWrite(LONG)) {
        tx.addEdge(links, 0, 0);
        CompletableFuture<Void> cancelling = inAnotherThread(tx::cancel);
        LockSupport.parkNanos(round % 4 * 30_000L);
        try {
          tx.commit();
          committed++;
        } catch (CancelledException lost) {
          // Then it must not be counted below.
        }
        cancelling.join();
      }
      assertThat(db.<Integer>read(tx -> tx.count(links))).isEqualTo(committed);
    }
  }

  @Test
  void workWithinItsLimitIsUnaffected() {
    Duration forEver = ChronoUnit.FOREVER.getDuration();
    db.write(forEver, tx -> tx.addNode(items, 2));
    writing(tx -> tx.addNode(items, 3)).call(new Nothing(), LONG);
    assertThat(db.<List<Long>>read(forEver, this::ids)).containsExactly(1L, 2L, 3L);
  }

  @Test
  void limitThatIsNotPositiveIsRefusedAndHoldsNothing() {
    for (Duration limit : List.of(Duration.ZERO, Duration.ofSeconds(-1))) {
      assertThatIllegalArgumentException().isThrownBy(() -> db.read(limit, this::ids));
      assertThatIllegalArgumentException().isThrownBy(() -> db.write(limit, this::ids));
      assertThatIllegalArgumentException().isThrownBy(() -> db.beginRead(limit));
      assertThatIllegalArgumentException().isThrownBy(() -> db.beginWrite(limit));
    }
    db.update(tx -> tx.addNode(items, 2));
    assertHolds(1L, 2L);
  }

  private Object addForEver(WriteTx tx) {
    var id = new AtomicLong(100);
    EdgeCursor cursor = tx.cursor(links.out());
    return spin(
        () -> {
          int added = tx.addNode(items, id.incrementAndGet());
          tx.addEdge(links, added, 0);
          for (cursor.seek(added); cursor.next(); ) {
            tx.addEdge(links, cursor.neighbour(), added);
          }
        });
  }

  private static <T extends ReadTx> T cancelledSoon(T tx) {
    var _ = inAnotherThread(tx::cancel);
    return tx;
  }

  private PreparedProcedure<Nothing, Nothing> reading(Consumer<ReadTx> body) {
    return db.prepare(
        new Procedure.Read<Nothing, Nothing>(
            "query", "Reads.", Nothing.class, Nothing.class, _ -> (tx, _) -> noRows(body, tx)));
  }

  private PreparedProcedure<Nothing, Nothing> writing(Consumer<WriteTx> body) {
    return db.prepare(
        new Procedure.Write<Nothing, Nothing>(
            "update", "Writes.", Nothing.class, Nothing.class, _ -> (tx, _) -> noRows(body, tx)));
  }

  private static <T> List<Nothing> noRows(Consumer<T> body, T tx) {
    body.accept(tx);
    return List.of();
  }
}
