package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;
import static org.kithdb.acid.transactions.OnADatabase.assertRefused;
import static org.kithdb.acid.transactions.OnADatabase.inAnotherThread;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Database;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

@Timeout(value = 120, threadMode = SEPARATE_THREAD)
class CloseRaceTest {
  private static final int CLOSES = 8;

  static IntStream rounds() {
    return IntStream.rangeClosed(1, Integer.getInteger("acid.rounds", 1));
  }

  /** Each database opens, in the same folder or another, while the last one's clients still run. */
  @ParameterizedTest(name = "round {0}")
  @MethodSource("rounds")
  void clientsGetARightAnswerOrARefusalAndEveryAcknowledgedCommitIsKept(
      int round, @TempDir Path folders) {
    long[] acknowledged = new long[2];
    int folder = 0;
    var star = new Star(folders, folder);
    for (int i = 0; i < CLOSES; i++) {
      List<CompletableFuture<Void>> clients = star.startClients();
      CompletableFuture<Void> alsoClosing = inAnotherThread(star.db::close);
      star.db.close();
      int nextFolder = (i + round) / 2 % 2;
      var next = new Star(folders, nextFolder);
      long found = next.db.read(next::verify);
      next.db.update(next::grow);
      next.db.checkpoint();

      alsoClosing.join();
      clients.forEach(CompletableFuture::join);
      acknowledged[folder] += star.acknowledged.get();
      assertThat(found).isEqualTo(acknowledged[nextFolder]++);
      star = next;
      folder = nextFolder;
    }
    assertThat(star.db.check().faults()).isEmpty();
    star.db.close();
  }

  /** A hub that gains a leaf with each commit. No two folders have a value in common. */
  private static final class Star {
    final Database db;
    final AtomicLong acknowledged = new AtomicLong();
    private final long hubId;
    private final NodeTable nodes;
    private final Relation rays;

    Star(Path folders, int folder) {
      db = Database.open(folders.resolve("db" + folder));
      hubId = 1_000_000L * (folder + 1);
      db.update(
          tx ->
              tx.declare(
                  Nodes.of("Node").key("id", Type.LONG).property("text", Type.STRING),
                  Edges.of("Node", "RAY", "Node"),
                  new Index("Node", "text")));
      nodes = db.schema().table("Node");
      rays = db.schema().relation("Node", "RAY", "Node");
      if (db.read(tx -> tx.count(nodes)) == 0) {
        db.update(tx -> tx.addNode(nodes, hubId));
      }
    }

    /** Returns once each has succeeded. They go on until they are told that it is closed. */
    List<CompletableFuture<Void>> startClients() {
      Runnable read = () -> db.read(this::verify);
      return Stream.<Runnable>of(
              () -> acknowledge(() -> db.update(this::grow)),
              () -> acknowledge(this::growAsync),
              () -> acknowledge(this::growOpen),
              () -> assertThat(db.footprint().diskBytes()).isPositive(),
              db::checkpoint,
              this::verifyOpen,
              read,
              read)
          .map(Star::repeatUntilClosed)
          .toList();
    }

    private static CompletableFuture<Void> repeatUntilClosed(Runnable call) {
      var running = new CompletableFuture<Boolean>();
      Runnable step =
          () -> {
            call.run();
            running.complete(true);
            LockSupport.parkNanos(10_000);
          };
      CompletableFuture<Void> client =
          inAnotherThread(() -> assertRefused("is closed", () -> OnADatabase.spin(step)));
      CompletableFuture.anyOf(running, client).join();
      return client;
    }

    private void acknowledge(Runnable commit) {
      commit.run();
      acknowledged.incrementAndGet();
    }

    int grow(WriteTx tx) {
      long id = hubId + tx.count(nodes);
      int leaf = tx.addNode(nodes, id);
      tx.set(nodes.property("text"), leaf, textOf(id));
      return tx.addEdge(rays, tx.find(nodes, hubId), leaf);
    }

    private void growAsync() {
      try {
        db.writeAsync(this::grow).join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof IllegalStateException refusal ? refusal : e;
      }
    }

    private void growOpen() {
      try (OpenWriteTx tx = db.beginWrite()) {
        grow(tx);
        tx.commit();
      }
    }

    private void verifyOpen() {
      try (OpenReadTx tx = db.beginRead()) {
        verify(tx);
      }
    }

    /** Returns the number of leaves. */
    long verify(ReadTx tx) {
      long id = hubId;
      EdgeCursor leaves = tx.cursor(rays.out());
      for (leaves.seek(tx.find(nodes, hubId)); leaves.next(); ) {
        int leaf = leaves.neighbour();
        assertThat(tx.getLong(nodes.property("id"), leaf)).isEqualTo(++id);
        assertThat(tx.getString(nodes.property("text"), leaf)).isEqualTo(textOf(id));
        assertThat(tx.findAll(nodes.property("text"), textOf(id))).containsExactly(leaf);
      }
      assertThat(tx.count(nodes)).isEqualTo(id - hubId + 1);
      return id - hubId;
    }

    private static String textOf(long id) {
      return (id + " ").repeat(20);
    }
  }
}
