package org.kithdb.internal.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.server.auth.UsersFile;

/**
 * Keeps every member's users alike. {@code kith user} changes one member's file, as on any server.
 * That member finds that the file differs from the users that the log last agreed, and proposes it.
 * Each member then makes the same changes to its own file, so edits on two members both hold.
 */
final class ReplicatedUsers {
  /** The agreed users: the index of their entry, and then their lines. */
  static final String FILE = "users";

  private record Agreed(long index, SortedMap<String, String> lines) {
    static Agreed of(long index, List<String> lines) {
      var byName = new TreeMap<String, String>();
      lines.forEach(line -> byName.put(line.split(" ", 2)[0], line));
      return new Agreed(index, byName);
    }

    static Agreed read(Path folder) throws IOException {
      Path file = folder.resolve(FILE);
      List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of("0");
      return of(Long.parseLong(lines.getFirst()), lines.subList(1, lines.size()));
    }

    void write(Path folder) throws IOException {
      MemberFolder.replace(
          folder,
          FILE,
          Stream.concat(Stream.of(Long.toString(index)), lines.values().stream()).toList());
    }
  }

  private final UsersFile own;
  private final Path folder;
  private Agreed agreed;

  ReplicatedUsers(MemberFolder member) throws IOException {
    own = UsersFile.of(member.database());
    folder = member.root();
    agreed = Agreed.read(folder);
  }

  /** Makes a founder's users the cluster's. */
  synchronized void found(long index) throws IOException {
    agreed = new Agreed(index, own.lines());
    agreed.write(folder);
  }

  /** The entry that would make this member's file the cluster's, if that has been changed. */
  synchronized Optional<Entry> proposal() {
    restoreIfLost();
    SortedMap<String, String> lines = own.lines();
    return lines.equals(agreed.lines)
        ? Optional.empty()
        : Optional.of(new Entry.Users(agreed.index, List.copyOf(lines.values())));
  }

  /** A lost file is no wish to remove everybody. */
  synchronized void restoreIfLost() {
    if (Files.notExists(own.path()) && !agreed.lines.isEmpty()) {
      own.merge(Map.of(), agreed.lines);
    }
  }

  synchronized void apply(long index, Entry.Users change) {
    if (change.base() == agreed.index) {
      adopt(Agreed.of(index, change.lines()));
    }
  }

  synchronized void exportTo(Path snapshot) throws IOException {
    agreed.write(snapshot);
  }

  /** A snapshot's users may be newer than its graph. The entries between are then void here. */
  synchronized void importFrom(Path snapshot) throws IOException {
    Agreed theirs = Agreed.read(snapshot);
    if (theirs.index > agreed.index) {
      adopt(theirs);
    }
  }

  private void adopt(Agreed next) {
    restoreIfLost();
    // The member's own file first, or after a crash it would propose to undo the change.
    if (!next.lines.equals(agreed.lines)) {
      own.merge(agreed.lines, next.lines);
    }
    try {
      next.write(folder);
    } catch (IOException e) {
      throw FileErrors.failed("write " + folder.resolve(FILE), e);
    }
    agreed = next;
  }
}
