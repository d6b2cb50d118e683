package org.kithdb.acid.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Node;
import org.kithdb.Options;
import org.kithdb.WriteTx;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;

class CompactionTest {
  private static final int COMMIT = 6;

  @TempDir Path folder;

  @Test
  void crashAtAnyChangeLosesNothingAndTheNextOpeningSweepsUp() {
    SimulatedDisk disk = killed();
    Set<String> found = new TreeSet<>();
    WatchedDisk.Watcher crash =
        (action, _) -> {
          if (action != Action.READ && action != Action.WRITE) {
            found.add(assertWhole(disk.afterKill()));
            found.add(assertWhole(disk.afterPowerLoss(disk.operations())));
          }
        };

    compact(new WatchedDisk(disk, crash));

    assertThat(found).containsExactly("graph", "graph.g1");
    assertThat(names(disk.afterPowerLoss(1))).containsExactly("checkpoint", "graph.g1", "log-1.g1");
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(database, Script.COMMITS);
      try (Database recovered = Databases.open(disk.afterKill(), Script.OPTIONS)) {
        Contents.of(database).assertHeldBy(recovered);
      }
    }
  }

  @Test
  void anyChangeMayFailAndTheCompactionCanBeRunAgain() throws IOException {
    SimulatedDisk original = killed();
    for (int nth = 0; ; nth++) {
      SimulatedDisk disk = original.afterKill();
      int[] left = {nth};
      WatchedDisk.Watcher fault =
          (action, _) -> {
            if (action != Action.READ && left[0]-- == 0) {
              throw new IOException("Input/output error");
            }
          };
      try {
        compact(new WatchedDisk(disk, fault));
        assertThat(left[0]).as("changes left before the fault").isNotNegative();
        assertThat(nth).isGreaterThan(15);
        return;
      } catch (StorageException _) {
        assertThat(disk.openFiles()).isZero();
        assertWhole(disk.afterPowerLoss(nth));
        compact(disk);
        assertThat(disk.list()).hasSize(3);
        assertWhole(disk);
      }
    }
  }

  @Test
  void fullDiskLeavesTheFilesAsTheyWere() {
    SimulatedDisk disk = killed();
    Map<String, String> before = disk.fingerprint();
    disk.leaveFreeBytes(3 << 19);

    assertThatThrownBy(() -> compact(disk)).hasMessageContaining("No space left");

    assertThat(disk.fingerprint()).isEqualTo(before);
  }

  @Test
  void damageIsRefusedBeforeAndNamedAfter() {
    SimulatedDisk disk = killed();
    disk.flip("graph", 70_000);
    Map<String, String> damaged = disk.fingerprint();
    assertThatThrownBy(() -> compact(disk)).isInstanceOf(DamagedFileException.class);
    assertThat(disk.fingerprint()).isEqualTo(damaged);

    disk.flip("graph", 70_000);
    compact(disk);
    for (String file : names(disk)) {
      disk.flip(file, 36);
      assertThatThrownBy(() -> assertWhole(disk)).hasMessageContaining(file + " is damaged");
      disk.flip(file, 36);
    }
  }

  @Test
  void nothingThatWasDeletedIsInABackupOrACompactedFolder() throws IOException {
    Path db = folder.resolve("db");
    Contents live;
    try (Database database = Database.open(db)) {
      database.declare(
          Nodes.of("Person").key("name", Type.STRING).dictionary("town"),
          new Index("Person", "note"));
      database.update(tx -> addPeople(tx, "public"));
      List<Long> secret = database.write(tx -> addPeople(tx, "SECRET"));
      database.update(tx -> addPeople(tx, "later"));
      database.checkpoint();
      database.update(tx -> secret.forEach(id -> tx.delete(tx.node(id).orElseThrow())));
      database.backup(folder.resolve("backup"));
      live = Contents.of(database);
    }
    assertThat(text(db).contains("SECRET")).isTrue();

    Database.compact(db);

    for (Path copy : List.of(db, folder.resolve("backup"))) {
      String text = text(copy);
      assertThat(text.contains("public town")).isTrue();
      assertThat(text.indexOf("SECRET")).isNegative();
      try (Database database = Database.open(copy)) {
        live.assertHeldBy(database);
      }
    }
  }

  @Test
  void whatIsDroppedIsInAnEarlierBackupAndGoneFromTheNext() throws IOException {
    try (Database database = Database.inMemory()) {
      Script.advance(database, COMMIT);
      database.update(tx -> tx.setProperty(tx.nodes("Thing").toList().getFirst(), "x", "SECRET"));
      Contents before = Contents.of(database);
      var earlier = new SimulatedDisk();
      Databases.backup(database, earlier);
      database.declare(new Alteration.DeleteEdges("LINK9"));
      database.declare(new Alteration.DeleteProperty(Owner.label("User"), "town"));
      database.declare(new Alteration.DeleteNodes("Thing"));
      database.backup(folder);

      assertThat(List.of("SECRET", "thing 1", "town 1", "LINK9", "rare"))
          .noneMatch(text(folder)::contains);
      try (Database first = Databases.open(earlier, Script.OPTIONS);
          Database second = Database.open(folder)) {
        before.assertHeldBy(first);
        Contents.of(database).assertHeldBy(second);
      }
    }
  }

  private static List<Long> addPeople(WriteTx tx, String word) {
    List<Long> ids = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      Node person =
          tx.createNode(
              "Person",
              Map.ofEntries(
                  Map.entry("name", word + " name " + i),
                  Map.entry("town", word + " town " + i % 9),
                  Map.entry("note", i % 2 == 0 ? word : word + " at greater length " + i),
                  Map.entry(word + "Key" + i % 50, List.of(word, i))));
      tx.addLabel(person, word + "Label" + i % 2);
      tx.createEdge(person, i < 20 ? "KNOWS" + i : word + "Type", person, Map.of("why", word));
      ids.add(person.id());
    }
    return ids;
  }

  @Test
  void aLargeGraphGoesToTheFileAsItIsCopiedAndTheFolderShrinks() {
    try (Database database = Database.open(folder)) {
      Notes.declare(database);
      Notes.add(database, 8000);
      assertThatThrownBy(() -> Database.compact(folder)).isInstanceOf(DatabaseInUseException.class);
    }
    List<Double> progress = new ArrayList<>();
    List<Long> written = new ArrayList<>();
    Database.compact(
        folder,
        Options.defaults(),
        part -> {
          progress.add(part);
          written.add(folder.resolve("graph.g1").toFile().length());
        });
    assertThat(progress).isSorted().startsWith(0.0).endsWith(1.0);
    assertThat(written.get(written.size() - 2)).isGreaterThan(60L << 20);

    try (Database database = Database.open(folder)) {
      Notes.assertHolds(database, 8000);
      database.update(tx -> tx.nodes("Note").skip(10).toList().forEach(tx::delete));
    }
    Database.compact(folder);

    assertThat(new LocalDisk(folder).bytes()).isLessThan(6L << 20);
    try (Database database = Database.open(folder)) {
      Notes.assertHolds(database, 10);
      assertThat(database.<Integer>read(tx -> tx.rowLimit(tx.schema().table("Note"))))
          .isEqualTo(10);
    }
  }

  private static void compact(Disk disk) {
    Databases.compact(disk, Script.OPTIONS, _ -> {});
  }

  /** A database whose last commits are only in its log. */
  private static SimulatedDisk killed() {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(database, 3);
      database.checkpoint();
      Script.advance(database, COMMIT);
      return disk.afterKill();
    }
  }

  /** Returns the name of the one heap file that an opening leaves. */
  private static String assertWhole(SimulatedDisk disk) {
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.assertPrefix(database, COMMIT, COMMIT);
    }
    List<String> heaps = names(disk).stream().filter(name -> name.startsWith("graph")).toList();
    assertThat(heaps).hasSize(1);
    return heaps.getFirst();
  }

  private static List<String> names(SimulatedDisk disk) {
    return List.copyOf(new TreeSet<>(disk.fingerprint().keySet()));
  }

  private static String text(Path database) throws IOException {
    var text = new StringBuilder();
    for (String name : new LocalDisk(database).list()) {
      text.append(Files.readString(database.resolve(name), ISO_8859_1));
    }
    return text.toString();
  }
}
