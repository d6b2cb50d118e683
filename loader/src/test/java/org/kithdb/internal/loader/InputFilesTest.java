package org.kithdb.internal.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.csv.gz", "a.csv.zst"})
  void everyFormIsFoundAndReadWithoutItsByteOrderMark(String name) throws IOException {
    TestFiles.write(folder.resolve(name), "\uFEFFé\r\n𠮷");

    try (var lines = InputFiles.lines(InputFiles.find(folder.resolve("a.csv")).orElseThrow())) {
      assertThat(lines.lines()).containsExactly("é", "𠮷");
    }
    assertThat(InputFiles.find(folder.resolve("b.csv"))).isEmpty();
  }

  @Test
  void aWindowBeyondZstdsDefaultLimitIsRead() throws IOException {
    Path file = folder.resolve("a.zst");
    try (var out = new ZstdOutputStream(Files.newOutputStream(file)).setWindowLog(28)) {
      out.write('a');
      out.flush();
      out.write('b');
    }

    try (var in = InputFiles.open(file)) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("ab");
    }
  }

  @Test
  void otherEncodingsAreRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "café au lait", ISO_8859_1);

    try (var lines = InputFiles.lines(file)) {
      assertThatThrownBy(lines::readLine).isInstanceOf(CharacterCodingException.class);
    }
  }
}
