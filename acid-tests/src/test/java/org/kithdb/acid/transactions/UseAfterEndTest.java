package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.kithdb.ReadTx.NONE;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.CancelledException;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Relation;

/** Every method is found by reflection, so that none can be forgotten. */
class UseAfterEndTest extends OnADatabase {
  /** Their Javadoc allows these at any time. */
  private static final Set<String> EXEMPT = Set.of("cancel", "rollback", "close");

  private static final Set<String> INLINE_FIELDS = Set.of("intField", "longField");

  private record Use(Object target, List<Method> methods) {}

  private final List<Use> kept = new ArrayList<>();
  private Calls calls;

  @BeforeEach
  void declareEverything() {
    calls = new Calls(db, folder.resolve("backup"));
  }

  @Test
  void theSameCallsSucceedWhileTheTransactionIsOpen() {
    for (Method method : Calls.methodsOf(OpenWriteTx.class, Set.of())) {
      try (OpenWriteTx tx = db.beginWrite()) {
        assertThat(calls.failureOf(tx, method, 0, calls.joins)).as("%s", method).isNull();
      }
    }
    try (OpenReadTx tx = db.beginRead()) {
      for (Method method : Calls.methodsOf(EdgeCursor.class, Set.of())) {
        Adjacency lists = method.getName().equals("edge") ? calls.joins.out() : calls.derived;
        assertThat(calls.failureOf(onEntry(tx, lists), method, 0, calls.joins))
            .as("%s", method)
            .isNull();
      }
    }
  }

  @Test
  void readFunctionsTransactionAndCursorsThrowAfterItReturns() {
    db.read(tx -> keep(ReadTx.class, tx));
    assertAllHaveEnded();
  }

  @Test
  void writeFunctionsTransactionAndCursorsThrowAfterItCommitsOrFails() {
    db.update(tx -> keep(WriteTx.class, tx).addNode(items, 2));
    db.writeAsync(tx -> keep(WriteTx.class, tx).addNode(items, 3)).join();
    assertThat(catchThrowable(() -> db.update(tx -> keep(WriteTx.class, tx).addNode(items, 1))))
        .hasMessageContaining("already exists");
    assertAllHaveEnded();
  }

  @Test
  void openTransactionsAndCursorsThrowAfterCommitRollbackOrClose() {
    keep(OpenReadTx.class, db.beginRead()).close();
    keep(OpenWriteTx.class, db.beginWrite()).commit();
    keep(OpenWriteTx.class, db.beginWrite()).rollback();
    keep(OpenWriteTx.class, db.beginWrite()).close();
    assertAllHaveEnded();
  }

  @Test
  void openTransactionsAndCursorsThrowOnceCancelled() {
    try (OpenReadTx reader = keep(OpenReadTx.class, db.beginRead());
        OpenWriteTx writer = keep(OpenWriteTx.class, db.beginWrite())) {
      reader.cancel();
      writer.cancel();
      assertAllThrow(CancelledException.class, "cancelled");
    }
  }

  @Test
  void everythingThrowsOnceTheDatabaseIsClosed() {
    keepTheDatabase();
    try (OpenReadTx _ = keep(OpenReadTx.class, db.beginRead());
        OpenWriteTx _ = keep(OpenWriteTx.class, db.beginWrite())) {
      db.close();
      assertAllThrow(IllegalStateException.class, "is closed");
    }
    assertThat(folder.resolve("backup")).doesNotExist();
  }

  @Test
  void nothingThatIsKeptReachesTheDatabaseThatTakesOverItsMemory() {
    keepTheDatabase();
    db.read(tx -> keep(ReadTx.class, tx));
    db.update(tx -> keep(WriteTx.class, tx));
    keep(OpenWriteTx.class, db.beginWrite());
    db.close();
    assertAllThrow(IllegalStateException.class, "");

    open();
    long commit = db.read(ReadTx::commitNumber);
    assertAllThrow(IllegalStateException.class, "");
    assertThat(db.read(ReadTx::commitNumber)).isEqualTo(commit);
    assertHolds(1L);
  }

  private void keepTheDatabase() {
    kept.add(new Use(db, Calls.methodsOf(Database.class, EXEMPT)));
    for (var procedure : List.of(Calls.QUERY, Calls.UPDATE)) {
      kept.add(new Use(db.prepare(procedure), Calls.methodsOf(PreparedProcedure.class, EXEMPT)));
    }
  }

  /** Keeps a transaction, and cursors of each kind that are in the middle of a list. */
  private <T extends ReadTx> T keep(Class<T> api, T tx) {
    kept.add(new Use(tx, Calls.methodsOf(api, EXEMPT)));
    for (Method method : Calls.methodsOf(EdgeCursor.class, Set.of())) {
      // A cursor for each method, so that no call is refused only thanks to an earlier one.
      Consumer<Adjacency> on = lists -> kept.add(new Use(onEntry(tx, lists), List.of(method)));
      if (!method.getName().equals("edge")) {
        on.accept(calls.derived);
      }
      if (!INLINE_FIELDS.contains(method.getName())) {
        List.of(calls.joins.out(), calls.joins.in(), calls.owner.out()).forEach(on);
      }
    }
    return tx;
  }

  private static EdgeCursor onEntry(ReadTx tx, Adjacency lists) {
    EdgeCursor cursor = tx.cursor(lists);
    cursor.seekEnd(0);
    assertThat(cursor.previousRun()).isPositive();
    return cursor;
  }

  /** Also while later transactions have their places, and without changing anything. */
  private void assertAllHaveEnded() {
    assertAllThrow(IllegalStateException.class, "has ended");
    long commit = db.read(ReadTx::commitNumber);
    try (OpenReadTx _ = db.beginRead();
        OpenWriteTx next = db.beginWrite()) {
      assertAllThrow(IllegalStateException.class, "has ended");
      next.commit();
    }
    assertThat(db.read(ReadTx::commitNumber)).isEqualTo(commit);
  }

  private void assertAllThrow(Class<? extends RuntimeException> type, String reason) {
    var wrong = new ArrayList<String>();
    for (Use use : kept) {
      for (Method method : use.methods) {
        for (int row : List.of(0, NONE, 1 << 20)) {
          for (Relation relation : List.of(calls.joins, calls.owner)) {
            Throwable failure = calls.failureOf(use.target, method, row, relation);
            if (!type.isInstance(failure) || !failure.getMessage().contains(reason)) {
              wrong.add("%s, row %d of %s: %s".formatted(method, row, relation, failure));
            }
          }
        }
      }
    }
    assertThat(kept).isNotEmpty();
    assertThat(wrong).isEmpty();
  }
}
