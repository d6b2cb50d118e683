package org.kithdb.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ScratchFolderTest {
  @TempDir Path folder;

  @Test
  void openFileIsPrivateAndHasNoNameThatAKillCouldLeave() throws IOException {
    var disk = new LocalDisk(folder);
    try (DiskFile file = disk.scratch().create();
        Arena arena = Arena.ofConfined()) {
      file.write(0, MemorySegment.ofArray(new byte[] {1, 2, 3}));
      disk.scratch().map(100_000, arena).fill((byte) 1);

      assertThat(disk.list()).isEmpty();
      assertThat(permissionsOfOpenFiles()).containsExactly("rw-------");
    }
    assertThat(permissionsOfOpenFiles()).isEmpty();
  }

  private List<String> permissionsOfOpenFiles() throws IOException {
    List<String> found = new ArrayList<>();
    try (var descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        try {
          if (Files.readSymbolicLink(descriptor).startsWith(folder.toRealPath())) {
            found.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(descriptor)));
          }
        } catch (NoSuchFileException _) {
          // Another thread closed it.
        }
      }
    }
    return found;
  }
}
