package org.kithdb.internal.checkpoint;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.log.Log;

/**
 * A view of a folder that shows one heap file and its log under their plain names. In generation 2,
 * {@code graph} is the file {@code graph.g2}; generation 0 has no suffix.
 *
 * <p>The file {@code checkpoint} names the generation in force, so a whole new one can be built
 * beside it, and take over by one rename.
 */
record Generation(Disk folder, int number) implements Disk {
  private static final Pattern SUFFIXED = Pattern.compile("(.+)\\.g([1-9][0-9]{0,8})");

  /** The generation that a file of the folder belongs to, if any. */
  static OptionalInt of(String file) {
    if (!isOwn(plain(file))) {
      return OptionalInt.empty();
    }
    Matcher suffixed = SUFFIXED.matcher(file);
    return OptionalInt.of(suffixed.matches() ? Integer.parseInt(suffixed.group(2)) : 0);
  }

  /** A generation that has no file in the folder. */
  static Generation next(Disk folder) throws IOException {
    int last = folder.list().stream().mapToInt(file -> of(file).orElse(0)).max().orElse(0);
    return new Generation(folder, last + 1);
  }

  private static boolean isOwn(String name) {
    return name.equals(DatabaseFiles.GRAPH) || Log.owns(name);
  }

  private static String plain(String file) {
    Matcher suffixed = SUFFIXED.matcher(file);
    return suffixed.matches() ? suffixed.group(1) : file;
  }

  private String file(String name) {
    return number > 0 && isOwn(name) ? name + ".g" + number : name;
  }

  void deleteFiles() throws IOException {
    for (String name : list()) {
      delete(name);
    }
  }

  /** Deletes the files of all other generations. The published checkpoint must name this one. */
  void deleteOthers() throws IOException {
    List<String> others =
        folder.list().stream().filter(file -> of(file).orElse(number) != number).toList();
    if (!others.isEmpty()) {
      // A process that was killed may have left its rename unsynced.
      folder.syncDirectory();
      for (String file : others) {
        folder.delete(file);
      }
      folder.syncDirectory();
    }
  }

  @Override
  public DiskFile open(String name) throws IOException {
    return folder.open(file(name));
  }

  @Override
  public DiskFile create(String name) throws IOException {
    return folder.create(file(name));
  }

  /** Only its own files. */
  @Override
  public List<String> list() throws IOException {
    return folder.list().stream()
        .filter(file -> of(file).equals(OptionalInt.of(number)))
        .map(Generation::plain)
        .sorted()
        .toList();
  }

  @Override
  public void rename(String from, String to) throws IOException {
    folder.rename(file(from), file(to));
  }

  @Override
  public void delete(String name) throws IOException {
    folder.delete(file(name));
  }

  @Override
  public void syncDirectory() throws IOException {
    folder.syncDirectory();
  }

  @Override
  public Closeable lock() {
    return folder.lock();
  }

  @Override
  public void announceOwner() {
    folder.announceOwner();
  }

  @Override
  public String describe(String name) {
    return folder.describe(file(name));
  }

  @Override
  public long bytes() {
    return folder.bytes();
  }

  @Override
  public boolean canMap() {
    return folder.canMap();
  }
}
