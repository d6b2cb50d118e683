package org.kithdb.internal.checkpoint;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;

/**
 * The names in a database's folder, and what their presence means.
 *
 * <p>A creation makes {@link #CREATING} before any other file, writes its first checkpoint there
 * and renames it. So one atomic step turns leftovers, which may be removed, into a database, which
 * is damaged if it ever lacks a file.
 */
public final class DatabaseFiles {
  /** The folder of the search indexes' files, which can always be made again. */
  public static final String SEARCH_CACHE = "search.cache";

  /** The folder that makes a database a cluster's member, and holds its log. */
  public static final String RAFT = "raft";

  static final String GRAPH = "graph";
  static final String CHECKPOINT = "checkpoint";
  static final String NEXT_CHECKPOINT = "checkpoint.tmp";
  static final String CREATING = "checkpoint.first";

  /** Every new ext4 volume has this. */
  private static final String LOST_AND_FOUND = "lost+found";

  private static final Set<String> NOT_CONTENT =
      Set.of(Disk.LOCK, CREATING, LOST_AND_FOUND, SEARCH_CACHE);

  private DatabaseFiles() {}

  /** Whether the engine gives a file this name. */
  public static boolean include(String name) {
    return isData(name) || Set.of(Disk.LOCK, CREATING, CHECKPOINT).contains(name);
  }

  static boolean holdDatabase(Disk disk) {
    List<String> names = list(disk);
    return names.contains(CHECKPOINT)
        || (!names.contains(CREATING) && names.stream().anyMatch(DatabaseFiles::isData));
  }

  static boolean areOnlyLeftovers(Disk disk) {
    return !holdDatabase(disk)
        && list(disk).stream().allMatch(name -> NOT_CONTENT.contains(name) || isData(name));
  }

  /** Removes what a creation has written, but not the mark that it is unfinished. */
  static void deleteData(Disk disk) throws IOException {
    for (String name : disk.list()) {
      if (isData(name)) {
        disk.delete(name);
      }
    }
    disk.syncDirectory();
  }

  private static boolean isData(String name) {
    return name.equals(NEXT_CHECKPOINT) || Generation.of(name).isPresent();
  }

  private static List<String> list(Disk disk) {
    try {
      return disk.list();
    } catch (IOException e) {
      throw FileErrors.failed("list " + disk.describe(""), e);
    }
  }
}
