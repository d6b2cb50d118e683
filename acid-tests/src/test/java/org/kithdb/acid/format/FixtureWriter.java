package org.kithdb.acid.format;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.acid.fault.WatchedDisk;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.server.Role;

/**
 * Writes a fixture: a database as a crash leaves it, and a listing of what it held before the
 * crash. It is run once for each format, with this module's test class path and the JVM options in
 * {@code config}.
 */
final class FixtureWriter {
  private FixtureWriter() {}

  /** Takes an empty scratch folder, and the path of the fixture without its endings. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    var disk = new WatchedDisk(new LocalDisk(folder));
    try (Database db = Databases.open(disk, Options.defaults())) {
      write(db, disk);
      for (Role role : Role.values()) {
        UsersFile.of(folder).add(role + "-user", role, "pässword of the " + role);
      }
      Files.write(
          Path.of(arguments[1] + ".txt"),
          db.read(FixtureWriter::listing),
          StandardOpenOption.CREATE_NEW);
      // Before the close, whose checkpoint would leave nothing to replay.
      archive(folder, disk, Path.of(arguments[1] + ".zip"));
    }
  }

  /** What a fixture's text says of its database. */
  static List<String> listing(ReadTx tx) {
    return Stream.concat(
            Listing.of(tx).stream().dropWhile(line -> !line.startsWith("table ")),
            Stream.of("Saved", "Logged")
                .flatMap(prefix -> new SchemalessSample(prefix).answers(tx)))
        .toList();
  }

  private static void write(Database db, WatchedDisk disk) {
    var saved = new SampleGraph(db, "Saved");
    saved.create();
    saved.growHub(540);
    addSparseTable(db);
    new SchemalessSample("Saved").create(db);
    db.checkpoint();
    // A snapshot keeps retired blocks from reuse, so that the checkpoint must list them.
    try (var _ = db.beginRead()) {
      saved.change(1);
      checkpointHalfWay(db, disk);
    }

    saved.change(2);
    saved.growHub(10);
    db.update(tx -> tx.addNode(tx.schema().table("Grain"), -1));
    fillLogFile(db);
    var logged = new SampleGraph(db, "Logged");
    logged.create();
    logged.change(1);
    new SchemalessSample("Logged").create(db);
  }

  /** More rows than one chunk holds, most of them deleted. */
  private static void addSparseTable(Database db) {
    db.declare(Nodes.of("Grain").key("id", Type.LONG));
    NodeTable grains = db.schema().table("Grain");
    db.update(
        tx -> {
          for (long id = 0; id <= 4_200; id++) {
            int row = tx.addNode(grains, id);
            if (id % 300 != 0) {
              tx.deleteNode(grains, row);
            }
          }
        });
  }

  /** Leaves a checkpoint that is published, and still carries its pages. */
  private static void checkpointHalfWay(Database db, WatchedDisk disk) {
    disk.watch(
        (action, file) -> {
          if (action == Action.WRITE && file.equals("graph")) {
            throw new IOException("The carried pages stay where they are");
          }
        });
    assertThatThrownBy(db::checkpoint).isInstanceOf(StorageException.class);
    disk.watch((_, _) -> {});
  }

  /** Makes the log seal its first file and go on in a second. */
  private static void fillLogFile(Database db) {
    db.update(tx -> tx.delete(tx.createNode("Filler", Map.of("text", "x".repeat(1 << 20)))));
  }

  private static void archive(Path folder, Disk disk, Path target) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(target, Map.of("create", true))) {
      for (String name : disk.list()) {
        if (!name.endsWith(Disk.LOCK)) {
          Files.copy(folder.resolve(name), zip.getPath(name));
        }
      }
    }
  }
}
