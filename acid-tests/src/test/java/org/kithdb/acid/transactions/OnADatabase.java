package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.error.CancelledException;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** Gives each test a durable database that holds item 1. A hang fails the test. */
@Timeout(value = 60, threadMode = SEPARATE_THREAD)
abstract class OnADatabase {
  static final Duration SHORT = Duration.ofMillis(30);
  static final Duration LONG = Duration.ofHours(1);

  @TempDir Path folder;
  Database db;
  NodeTable items;
  Relation links;

  @BeforeEach
  @Timeout(value = 60, threadMode = SEPARATE_THREAD)
  void create() {
    open();
    db.update(tx -> tx.addNode(items, 1));
  }

  @AfterEach
  @Timeout(value = 60, threadMode = SEPARATE_THREAD)
  void close() {
    db.close();
  }

  final void open() {
    db = Database.open(folder.resolve("db"));
    db.update(
        tx -> tx.declare(Nodes.of("Item").key("id", Type.LONG), Edges.of("Item", "LINK", "Item")));
    items = db.schema().table("Item");
    links = db.schema().relation("Item", "LINK", "Item");
  }

  final List<Long> ids(ReadTx tx) {
    return IntStream.range(0, tx.rowLimit(items))
        .filter(row -> tx.exists(items, row))
        .mapToObj(row -> tx.getLong(items.property("id"), row))
        .sorted()
        .toList();
  }

  /** The database holds these items and is sound, now and after reopening. */
  final void assertHolds(Long... expected) {
    assertThat(db.<List<Long>>read(this::ids)).containsExactly(expected);
    assertThat(db.check().faults()).isEmpty();
    db.close();
    open();
    assertThat(db.<List<Long>>read(this::ids)).containsExactly(expected);
  }

  static void assertTimesOut(ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(CancelledException.class)
        .hasMessageContaining("time limit");
  }

  static void assertCancelled(ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(CancelledException.class)
        .hasMessageContaining("cancelled");
  }

  static void assertRefused(String reason, ThrowingCallable call) {
    assertThatThrownBy(call).isInstanceOf(IllegalStateException.class).hasMessageContaining(reason);
  }

  static CompletableFuture<Void> inAnotherThread(Runnable work) {
    return CompletableFuture.runAsync(work, Thread.ofPlatform().daemon()::start);
  }

  /** Starts work on another thread, and returns once that thread has had to wait. */
  static CompletableFuture<Void> blockedInAnotherThread(Runnable work) {
    var started = new CompletableFuture<Thread>();
    CompletableFuture<Void> done =
        inAnotherThread(
            () -> {
              started.complete(Thread.currentThread());
              work.run();
            });
    Thread thread = started.join();
    while (LockSupport.getBlocker(thread) == null && !done.isDone()) {
      LockSupport.parkNanos(100_000);
    }
    return done;
  }

  /** Repeats a step until it throws. */
  static Object spin(Runnable step) {
    while (true) {
      step.run();
    }
  }
}
