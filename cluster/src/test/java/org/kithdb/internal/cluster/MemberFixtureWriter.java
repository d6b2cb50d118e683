package org.kithdb.internal.cluster;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;

/**
 * Writes a member's folder as a kill leaves it, with every kind of entry after its checkpoint. It
 * is run once for each format, with this module's test class path and the JVM options in {@code
 * config}.
 */
final class MemberFixtureWriter {
  private MemberFixtureWriter() {}

  /** Takes an empty scratch folder, and the path of the archive. */
  public static void main(String[] arguments) throws IOException {
    try (var cluster = new TestCluster(Path.of(arguments[0]));
        FileSystem zip = FileSystems.newFileSystem(Path.of(arguments[1]), Map.of("create", true))) {
      cluster.start("a", "b", "c");
      ClusterMember leader = cluster.leader();
      Path folder = cluster.folder(leader.self().name());
      TestCluster.query(leader, "CREATE (:Note {text: 'saved'})");
      leader.replica().database().checkpoint();
      TestCluster.query(leader, "CREATE (:Note {text: 'logged'})");
      leader
          .replica()
          .database()
          .update(tx -> tx.createNode("Note", Map.of("text", "x".repeat(1_500_000))));
      UsersFile.of(folder).add("ann", Role.ADMIN, "sesame");
      TestCluster.await(
          "the user is agreed",
          () -> !UsersFile.of(cluster.folder(cluster.follower().self().name())).roles().isEmpty());
      Path copy = zip.getPath("/");
      PathUtils.copyDirectory(folder, copy);
      MemberFolder.clear(new MemberFolder(copy).outgoing());
      try (Stream<Path> files = Files.walk(copy)) {
        for (Path lock : files.filter(file -> file.toString().endsWith("lock")).toList()) {
          Files.delete(lock);
        }
      }
    }
  }
}
