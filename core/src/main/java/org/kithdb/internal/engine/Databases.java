package org.kithdb.internal.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.DatabaseProvider;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.checkpoint.DatabaseFiles;
import org.kithdb.internal.checkpoint.Replacement;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.ReadOnlyDisk;
import org.kithdb.schema.Declaration;

/** Opens and creates databases. */
public final class Databases implements DatabaseProvider {
  @Override
  public Database open(Path folder, Options options) {
    return open(folder, options, Migration.logged(folder.toString()));
  }

  /** Tells {@code migration} the part that is done, from 0 to 1, if the files need one. */
  public static Database open(Path folder, Options options, DoubleConsumer migration) {
    if (!options.readOnly()) {
      return open(new LocalDisk(folder), options, migration);
    }
    if (!Database.exists(folder)) {
      throw new KithException(folder + " holds no database to read. Check the path.");
    }
    var disk = new LocalDisk(folder);
    requireNoMember(disk);
    return open(new ReadOnlyDisk(disk), options);
  }

  public static Database open(Disk disk, Options options) {
    return open(disk, options, _ -> {});
  }

  private static Database open(Disk disk, Options options, DoubleConsumer migration) {
    requireNoMember(disk);
    return Engine.open(
        options.readOnly()
            ? Folder.open(disk)
            : Migration.ifNeeded(Folder.openOrCreate(disk), options, migration),
        options);
  }

  /**
   * Its last commits are in the cluster's log, and a change would part it from the others for good.
   */
  private static void requireNoMember(Disk disk) {
    if (disk instanceof LocalDisk local
        && Files.exists(local.folder().resolve(DatabaseFiles.RAFT))) {
      throw new KithException(
          "%s belongs to a cluster's member. Use the cluster's servers, or take it out with 'kith cluster detach'."
              .formatted(local.folder()));
    }
  }

  public static void backup(Database database, Disk target) {
    ((Engine) database).backup(() -> target);
  }

  @Override
  public void compact(Path folder, Options options, DoubleConsumer progress) {
    if (!exists(folder)) {
      throw new KithException(folder + " holds no database to compact. Check the path.");
    }
    compact(new LocalDisk(folder), options, progress);
  }

  public static void compact(Disk disk, Options options, DoubleConsumer progress) {
    requireNoMember(disk);
    Compaction.run(disk, options, progress);
  }

  @Override
  public Database inMemory(Options options) {
    return Engine.open(null, options);
  }

  @Override
  public boolean exists(Path folder) {
    return Files.isDirectory(folder) && Checkpoints.exists(new LocalDisk(folder));
  }

  @Override
  public BulkLoad bulkLoad(Path folder, Iterable<? extends Declaration> schema, Options options) {
    return new Loading(folder, schema, options);
  }

  @Override
  public void replace(
      Path folder,
      Iterable<? extends Declaration> schema,
      Options options,
      Consumer<? super BulkLoad> fill) {
    if (!exists(folder)) {
      throw new KithException(folder + " holds no database to replace. Check the path.");
    }
    var disk = new LocalDisk(folder);
    requireNoMember(disk);
    try (var _ = disk.lock();
        var staging = new StagingFolder(folder)) {
      disk.announceOwner();
      try (BulkLoad load = bulkLoad(staging.path, schema, options)) {
        fill.accept(load);
      }
      if (exists(staging.path)) {
        SearchCache.delete(disk);
        Replacement.install(disk, new LocalDisk(staging.path));
      }
    } catch (IOException e) {
      throw FileErrors.failed("replace the database in " + folder, e);
    }
  }
}
