package org.kithdb.internal.loader.yaml;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.error.SchemaException;

class YamlReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b: *a         | aliases are not supported
          b: {*a : c}   | aliases are not supported
          b: !x [c]     | tags are not supported
          b: {!x c: d}  | tags are not supported
          b: {[c]: d}   | a key must be text
          a: c          | "a" is given twice
          ---           | a second document
          b: c: d       | this is not valid YAML
          """)
  void aFaultNamesItsLine(String third, String cause) throws IOException {
    assertRefused(third, cause);
  }

  @Test
  void aControlCharacterAndDeepNestingNameTheirLine() throws IOException {
    assertRefused("b: c\1", "YAML does not allow the character U+0001");
    assertRefused("b: " + "[".repeat(32) + "]".repeat(32), "this is nested over 32 deep");
  }

  private void assertRefused(String third, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), "a: &a 1\n\n" + third + "\n");

    assertThatThrownBy(() -> YamlReader.read(file))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining("s.yaml:3: " + cause);
  }
}
