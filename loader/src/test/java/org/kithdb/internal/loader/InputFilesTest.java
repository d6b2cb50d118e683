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
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.input.BrokenInputStream;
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

    assertThat(expanded(file)).isEqualTo("ab");
  }

  @Test
  void otherEncodingsAreRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "café au lait", ISO_8859_1);

    try (var lines = InputFiles.lines(file)) {
      assertThatThrownBy(lines::readLine).isInstanceOf(CharacterCodingException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.gz", "a.zst"})
  void joinedFilesAreReadToTheEndAndACutInTheLastIsNoticed(String name) throws IOException {
    Path file = folder.resolve(name);
    TestFiles.write(file, "row\n");
    byte[] one = Files.readAllBytes(file);

    Files.write(file, one, StandardOpenOption.APPEND);
    assertThat(expanded(file)).isEqualTo("row\nrow\n");

    for (int cut = 1; cut < one.length; cut++) {
      Files.write(file, one);
      Files.write(file, Arrays.copyOf(one, cut), StandardOpenOption.APPEND);
      assertThatThrownBy(() -> expanded(file), "cut at %s", cut).isInstanceOf(IOException.class);
    }
  }

  @Test
  void anExtensionMayBeInCapitals() throws IOException {
    TestFiles.write(folder.resolve("b.gz"), "row");
    Path file = Files.move(folder.resolve("b.gz"), folder.resolve("A.CSV.GZ"));

    assertThat(expanded(file)).isEqualTo("row");
    assertThat(InputFiles.plainName(file)).hasFileName("A.CSV");
  }

  @Test
  void aStreamThatFailsInItsFirstBytesIsClosed() {
    var closed = new AtomicBoolean();
    var broken =
        new BrokenInputStream() {
          @Override
          public void close() {
            closed.set(true);
          }
        };

    assertThatThrownBy(() -> InputFiles.withoutByteOrderMark(broken))
        .isInstanceOf(IOException.class);
    assertThat(closed).isTrue();
  }

  private static String expanded(Path file) throws IOException {
    try (var in = InputFiles.open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
