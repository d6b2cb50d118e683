package org.kithdb.internal.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class UploadedFileTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void fileIsPrivateHidesItsPathAndIsRemoved() throws IOException {
    Path path;
    try (var file = UploadedFile.save("../a.csv", "id\n1\n".getBytes(UTF_8))) {
      path = file.path();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .isEqualTo("rw-------");
      assertThat(file.rename(path + ":2, " + path.getFileName())).isEqualTo("../a.csv:2, ../a.csv");
    }
    assertThat(path).doesNotExist();
  }
}
