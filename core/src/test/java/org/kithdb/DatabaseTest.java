package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

class DatabaseTest {
  private static final Nodes CITY =
      Nodes.of("City")
          .key("name", Type.STRING)
          .property("motto", Type.STRING)
          .property("size", Type.LONG);

  @TempDir Path folder;

  private static NodeTable cities(Database db) {
    db.update(tx -> tx.declare(CITY));
    return db.schema().table("City");
  }

  @Test
  void longTextSurvivesCheckpointsThatHandItBackToTheFile() {
    String motto = "é".repeat(2 << 20);
    try (Database db = Database.open(folder)) {
      NodeTable city = cities(db);
      for (String name : List.of("a", "b")) {
        db.update(tx -> tx.set(city.property("motto"), tx.addNode(city, name), motto + name));
        db.checkpoint();
      }
      assertThat(db.footprint().memoryBytes()).isLessThan(2 << 20);
    }
    for (boolean preload : List.of(false, true)) {
      try (Database db = Database.open(folder, Options.defaults().withPreload(preload))) {
        NodeTable city = db.schema().table("City");
        String read = db.read(tx -> tx.getString(city.property("motto"), tx.find(city, "a")));
        assertThat(read).isEqualTo(motto + "a");
      }
    }
  }

  @Test
  void aRefusedChangeLeavesTheTransactionUsable() {
    try (Database db = Database.inMemory()) {
      NodeTable city = cities(db);
      db.update(
          tx -> {
            int oslo = tx.addNode(city, "Oslo");
            assertThatThrownBy(() -> tx.addNode(city, "Oslo"))
                .isInstanceOf(ConstraintException.class)
                .hasMessageStartingWith("City Oslo already exists");
            assertThatThrownBy(() -> tx.set(city.property("size"), oslo, "big"))
                .hasMessage("City.size holds LONG values, so it cannot take the String.");
            assertThatThrownBy(() -> tx.set(city.property("motto"), oslo, "\ud83d"))
                .hasMessageContaining("surrogate");
            assertThatThrownBy(() -> tx.declare(Nodes.of("City").property("size", Type.DATE)))
                .isInstanceOf(SchemaException.class);
            tx.setLong(city.property("size"), oslo, 7);
          });
      long size = db.read(tx -> tx.getLong(city.property("size"), tx.find(city, "Oslo")));
      assertThat(size).isEqualTo(7);
    }
  }

  @Test
  void aHandleOfAnotherDatabaseIsRefused() {
    try (Database one = Database.inMemory();
        Database other = Database.inMemory()) {
      NodeTable city = cities(one);
      assertThatThrownBy(() -> other.read(tx -> tx.count(city)))
          .hasMessageContaining("not of this database");
    }
  }

  @Test
  void anEdgeThatWouldCloseACycleOfParentsIsRefused() {
    try (Database db = Database.inMemory()) {
      NodeTable city = cities(db);
      db.update(
          tx -> {
            tx.declare(
                Edges.of("City", "IN", "City").single(), new DerivedRoot("City", "top", "IN"));
            Relation in = tx.schema().relation("City", "IN", "City");
            int a = tx.addNode(city, "a");
            int b = tx.addNode(city, "b");
            tx.addEdge(in, a, b);
            assertThatThrownBy(() -> tx.addEdge(in, b, a)).hasMessageContaining("its own ancestor");
          });
    }
  }

  @Test
  void aStringEqualityIndexOutgrowsItsFirstSize() {
    try (Database db = Database.inMemory()) {
      NodeTable city = cities(db);
      Property motto = city.property("motto");
      db.update(tx -> tx.declare(new Index("City", "motto")));
      for (int i = 0; i < 5000; i++) {
        String name = "c" + i;
        db.update(tx -> tx.set(motto, tx.addNode(city, name), "of " + name));
      }
      for (int i = 0; i < 5000; i += 7) {
        String text = "of c" + i;
        assertThat(db.<int[]>read(tx -> tx.findAll(motto, text))).containsExactly(i);
      }
    }
  }

  @Test
  void readersBesideAWriterAndCheckpointsAlwaysSeeWholeTransactions() {
    try (Database db = Database.open(folder)) {
      NodeTable city = cities(db);
      Property size = city.property("size");
      db.update(tx -> tx.declare(Edges.of("City", "ROAD", "City")));
      Relation road = db.schema().relation("City", "ROAD", "City");
      int hub = db.write(tx -> tx.addNode(city, "hub"));
      var done = new AtomicBoolean();
      Runnable reader =
          () -> {
            while (!done.get()) {
              assertThat(db.<Long>read(tx -> imbalance(tx, road, size, hub))).isZero();
            }
          };
      var readers =
          IntStream.range(0, 2)
              .mapToObj(_ -> CompletableFuture.runAsync(reader, Thread.ofPlatform()::start))
              .toList();
      for (int i = 0; i < 20_000; i++) {
        int step = i;
        var commit = db.writeAsync(tx -> moveOnePerson(tx, road, size, hub, step));
        if (i % 4000 == 0) {
          commit.join();
          db.checkpoint();
        }
      }
      done.set(true);
      readers.forEach(CompletableFuture::join);
    }
  }

  private static int moveOnePerson(WriteTx tx, Relation road, Property size, int hub, int step) {
    String name = "c" + step * 7919 % 1500;
    int town = tx.find(road.source(), name);
    long change = town == ReadTx.NONE ? step : -tx.getLong(size, town);
    if (town == ReadTx.NONE) {
      town = tx.addNode(road.source(), name);
      tx.setLong(size, town, step);
      tx.addEdge(road, hub, town);
    } else {
      tx.deleteNode(road.source(), town);
    }
    tx.setLong(size, hub, tx.getLong(size, hub) + change);
    return town;
  }

  private static long imbalance(ReadTx tx, Relation road, Property size, int hub) {
    long left = tx.getLong(size, hub);
    EdgeCursor roads = tx.cursor(road.out());
    for (roads.seek(hub); roads.next(); ) {
      left -= tx.getLong(size, roads.neighbour());
    }
    return left;
  }

  @Test
  void writesCanBeChainedWhileCheckpointsRun() {
    try (Database db = Database.open(folder)) {
      NodeTable city = cities(db);
      CompletableFuture<Integer> chain = CompletableFuture.completedFuture(0);
      for (int i = 0; i < 50; i++) {
        String name = "c" + i;
        chain = chain.thenCompose(_ -> db.writeAsync(tx -> tx.addNode(city, name)));
      }
      db.checkpoint();
      assertThat(chain.join()).isEqualTo(49);
    }
  }

  @Test
  void theMemoryThatALongSnapshotHeldComesBack() {
    try (Database db =
        Database.open(folder, Options.defaults().withDurability(Durability.UNSYNCED))) {
      NodeTable city = cities(db);
      db.update(tx -> tx.declare(Edges.of("City", "ROAD", "City")));
      Relation road = db.schema().relation("City", "ROAD", "City");
      int hub = db.write(tx -> tx.addNode(city, "hub"));
      db.update(tx -> IntStream.range(0, 500).forEach(_ -> tx.addEdge(road, hub, hub)));
      try (OpenReadTx reader = db.beginRead()) {
        for (int i = 0; i < 10_000; i++) {
          var _ = db.writeAsync(tx -> tx.deleteEdge(road, 0));
          var _ = db.writeAsync(tx -> tx.addEdge(road, hub, hub));
        }
        db.update(_ -> {});
        assertThat(db.footprint().memoryBytes()).isGreaterThan(120 << 20);
        assertThat(reader.degree(road.out(), hub)).isEqualTo(500);
      }
      // The writer looks for what it can free every 64 transactions.
      IntStream.range(0, 64).forEach(_ -> db.update(_ -> {}));
      db.checkpoint();
      assertThat(db.footprint().memoryBytes()).isLessThan(40 << 20);
    }
  }

  @Test
  void aFolderOfOtherFilesIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> Database.open(folder)).hasMessageContaining("holds other files");
    assertThat(folder.toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void aBulkLoadThatIsNotCommittedLeavesNothing() {
    Path target = folder.resolve("db");
    try (BulkLoad load = BulkLoad.create(target, List.of(CITY))) {
      load.addRows(load.schema().table("City"), 1);
    }
    assertThat(target).doesNotExist();
  }

  @Test
  void closeKeepsTheFolderUntilARunningCheckHasLeft() {
    try (Database db = Database.open(folder)) {
      NodeTable city = cities(db);
      db.update(tx -> IntStream.range(0, 50_000).forEach(i -> tx.addNode(city, "c" + i)));
    }
    for (int round = 0; round < 5; round++) {
      Database db = Database.open(folder);
      var started = new CompletableFuture<Thread>();
      var outcome =
          CompletableFuture.runAsync(
              () -> {
                while (db.check().isSound()) {
                  started.complete(Thread.currentThread());
                }
              });
      Thread checker = started.join();
      db.close();
      assertThat(checker.getStackTrace())
          .noneMatch(frame -> frame.getClassName().contains(".internal.catalog."));
      assertThatThrownBy(outcome::join).hasMessageContaining("The database is closed.");
    }
  }

  @Test
  void snapshotKeepsOnlySoMuchWorkingMemory() {
    var kind = Scratch.of(Object::new);
    try (Database db = Database.inMemory()) {
      List<Object> first = db.read(tx -> Stream.generate(() -> tx.borrow(kind)).limit(99).toList());
      List<Object> again = db.read(tx -> Stream.generate(() -> tx.borrow(kind)).limit(99).toList());
      assertThat(again).doesNotHaveDuplicates().filteredOn(first::contains).hasSize(32);
    }
  }
}
