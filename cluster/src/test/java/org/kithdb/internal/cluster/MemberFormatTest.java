package org.kithdb.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;

/** If this fails, members' folders no longer open. Mend the code: the fixture never changes. */
class MemberFormatTest {
  @Test
  void aMemberOfFormat2OpensWithAllOfItsLog(@TempDir Path folder) throws Exception {
    Path archive = Path.of(MemberFormatTest.class.getResource("format-2-member.zip").toURI());
    try (FileSystem zip = FileSystems.newFileSystem(archive)) {
      PathUtils.copyDirectory(zip.getPath("/"), folder);
    }
    assertThat(new MemberFolder(folder).identity().orElseThrow().name()).isEqualTo("a");

    assertThat(Detachment.run(folder, Options.defaults()).commit()).isEqualTo(3);

    try (Database db = Database.open(folder);
        var tx = db.beginRead()) {
      assertThat(tx.nodes("Note").map(note -> note.get("text")))
          .containsExactly("saved", "logged", "x".repeat(1_500_000));
    }
    assertThat(UsersFile.of(folder).roles()).isEqualTo(Map.of("ann", Role.ADMIN));
  }
}
