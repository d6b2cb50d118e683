package org.kithdb.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * A database's folder. Creating, renaming and deleting are durable only after {@link
 * #syncDirectory}. No method notices or clears an interrupt.
 */
public interface Disk {
  /** The name of the file behind {@link #lock}. */
  String LOCK = "lock";

  /** Opens a file that exists, or throws {@link java.nio.file.NoSuchFileException}. */
  DiskFile open(String name) throws IOException;

  /** Creates an empty file, or empties the one that has this name. */
  DiskFile create(String name) throws IOException;

  /** The names of everything in the folder, sorted. */
  List<String> list() throws IOException;

  /** Renames atomically, replacing any file named {@code to}. */
  void rename(String from, String to) throws IOException;

  /** Deletes a file if it is there. */
  void delete(String name) throws IOException;

  void syncDirectory() throws IOException;

  /**
   * Keeps every other opener out, in this process or another, until the result is closed.
   *
   * @throws org.kithdb.error.DatabaseInUseException if someone else holds the lock
   */
  Closeable lock();

  /**
   * Leaves this process's id for refused openers to report. It is a step apart from {@link #lock}
   * so that a database that turns out to be damaged stays unchanged.
   */
  void announceOwner();

  /** How a message to the user names a file; the empty name stands for the folder. */
  String describe(String name);

  /** The total length of the files. */
  long bytes();

  /** Where queries keep what does not fit in memory. Nothing there is part of the database. */
  default ScratchSpace scratch() {
    return ScratchSpace.temporary();
  }

  /** Whether {@link DiskFile#map} can succeed. */
  default boolean canMap() {
    return false;
  }
}
