package org.kithdb.internal.engine;

import java.nio.file.Files;
import java.nio.file.Path;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.schema.Declaration;

/** Opens and creates databases. */
public final class Databases {
  private Databases() {}

  public static Database open(Path folder, Options options) {
    return open(new LocalDisk(folder), options);
  }

  public static Database open(Disk disk, Options options) {
    return Engine.open(Folder.openOrCreate(disk), options);
  }

  public static void backup(Database database, Disk target) {
    ((Engine) database).backup(() -> target);
  }

  public static Database inMemory(Options options) {
    return Engine.open(null, options);
  }

  public static boolean exists(Path folder) {
    return Files.isDirectory(folder) && Checkpoints.exists(new LocalDisk(folder));
  }

  public static BulkLoad bulkLoad(
      Path folder, Iterable<? extends Declaration> schema, Options options) {
    return new Loading(folder, schema, options);
  }
}
