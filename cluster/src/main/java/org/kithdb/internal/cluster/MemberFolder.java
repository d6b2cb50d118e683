package org.kithdb.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.apache.ratis.protocol.RaftGroupId;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.UnsupportedFormatException;
import org.kithdb.internal.checkpoint.DatabaseFiles;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.LocalDisk;

/**
 * What a member keeps beside its graph, in a folder that only its owner can read.
 *
 * <pre>
 * raft/member           its name, its cluster and its stage
 * raft/users            the users as of an entry
 * raft/log/             Ratis's log, term and vote
 * raft/export, import   a snapshot on its way out or in
 * </pre>
 */
record MemberFolder(Path database) {
  private static final String MEMBER = "member";
  private static final String HEADER = "kith-member 1";

  enum Stage {
    /** It began the cluster, and has yet to add all of the first members. */
    FOUNDING,
    MEMBER,
    /** Its graph may hold entries that were never committed. */
    DETACHING
  }

  record Identity(String name, RaftGroupId group, Stage stage) {}

  Path root() {
    return database.resolve(DatabaseFiles.RAFT);
  }

  Path log() {
    return root().resolve("log");
  }

  Path outgoing() {
    return root().resolve("export");
  }

  Path incoming() {
    return root().resolve("import");
  }

  Optional<Identity> identity() throws IOException {
    Path file = root().resolve(MEMBER);
    if (Files.notExists(file) && (Files.notExists(log()) || PathUtils.isEmptyDirectory(log()))) {
      return Optional.empty();
    }
    try {
      List<String> lines = Files.readAllLines(file);
      if (!lines.getFirst().equals(HEADER)) {
        throw new UnsupportedFormatException(
            "%s does not start with \"%s\". Start this member with a newer Kith."
                .formatted(file, HEADER));
      }
      return Optional.of(
          new Identity(
              lines.get(1),
              RaftGroupId.valueOf(UUID.fromString(lines.get(2))),
              Stage.valueOf(lines.get(3))));
    } catch (NoSuchFileException
        | NoSuchElementException
        | IndexOutOfBoundsException
        | IllegalArgumentException _) {
      throw new DamagedFileException(
          file
              + " is missing or damaged. Remove this member, and add it again on an empty folder.");
    }
  }

  void create() throws IOException {
    var _ = new LocalDisk(root());
    if (root().getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(root(), PosixFilePermissions.fromString("rwx------"));
    }
  }

  void save(Identity identity) throws IOException {
    replace(
        root(),
        MEMBER,
        List.of(HEADER, identity.name, identity.group.getUuid().toString(), identity.stage.name()));
  }

  void advanceTo(Stage stage) throws IOException {
    Identity now = identity().orElseThrow();
    save(new Identity(now.name, now.group, stage));
  }

  /** Makes the folder an ordinary database's, in one step that a crash cannot divide. */
  void delete() throws IOException {
    if (Files.exists(root())) {
      Path leftover = database.resolve(DatabaseFiles.RAFT + ".tmp");
      clear(leftover);
      Files.move(root(), leftover);
      new LocalDisk(database).syncDirectory();
      clear(leftover);
    }
  }

  static void clear(Path folder) throws IOException {
    if (Files.exists(folder)) {
      PathUtils.deleteDirectory(folder);
    }
  }

  /** Gives a small file new lines, atomically and durably. */
  static void replace(Path folder, String name, List<String> lines) throws IOException {
    var disk = new LocalDisk(folder);
    try (DiskFile draft = disk.create(name + ".tmp")) {
      draft.write(0, MemorySegment.ofArray((String.join("\n", lines) + "\n").getBytes(UTF_8)));
      draft.sync();
    }
    disk.rename(name + ".tmp", name);
    disk.syncDirectory();
  }
}
