package org.kithdb.internal.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.KithException;
import org.kithdb.loader.Import;
import org.kithdb.loader.Progress;

class BinaryFormatTest {
  @TempDir Path folder;

  static Stream<Arguments> beginnings() throws IOException {
    return Stream.of(
        arguments(bytes("ORC\n\6\n\2\0\0"), "ORC", "Convert it to CSV"),
        arguments(bytes("Obj\1\4\24avro.codec\10null"), "Avro", "Convert it to CSV"),
        arguments(bytes("ARROW1\0\0\377\377\377\377"), "Arrow", "Convert it to CSV"),
        arguments(bytes("\377\377\377\377\250\0\0\0"), "Arrow", "Convert it to CSV"),
        arguments(bytes("SQLite format 3\0\20\0"), "SQLite", "Export each table"),
        arguments(bytes("12345678DUCK@\0\0\0"), "DuckDB", "Export each table"),
        arguments(bytes("\320\317\21\340\241\261\32\341\0"), "(xls)", "Save each sheet"),
        arguments(zip("[Content_Types].xml", "xl/workbook.xml"), "(xlsx)", "with .xlsx"),
        arguments(
            bytes("PK\3\4\24\0mimetypeapplication/vnd.oasis.opendocument.spreadsheet"),
            "(ods)",
            "Save each sheet"),
        arguments(bytes("%PDF-1.7\n"), "PDF", "Export the table"),
        arguments(zip("cities.csv"), "zip archive", "Unpack it"),
        arguments(bytes("a.csv" + "\0".repeat(252) + "ustar\0"), "tar archive", "Unpack it"),
        arguments(bytes("7z\274\257'\34"), "7z", "Unpack it"),
        arguments(bytes("BZh91AY&SY"), "bzip2", "Unpack it"),
        arguments(bytes("\3757zXZ\0"), "xz", "Unpack it"));
  }

  @ParameterizedTest
  @MethodSource("beginnings")
  void formatIsNamedWhateverTheFileIsCalled(byte[] content, String format, String remedy)
      throws IOException {
    for (String name : List.of("a.bin", "a.csv", "a.jsonl", "a.csv.gz")) {
      assertRefused(Files.write(folder.resolve(name), content), format, remedy);
    }
    assertRefused(Files.write(folder.resolve("a.csv.zst"), Zstd.compress(content)), format, remedy);
  }

  @Test
  void compressedFileUnderAPlainNameIsToldItsExtension() throws IOException {
    for (String extension : List.of(".gz", ".zst")) {
      Path file = folder.resolve("a" + extension);
      TestFiles.write(file, "name\nOslo\n");
      Path misnamed = Files.move(file, folder.resolve("a" + extension + ".csv"));
      assertRefused(misnamed, "compressed with", "end its name with " + extension);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORCID,name", "PAR1,PAR2", "ARROW1", "FEA1;FEA2", "PK,Obj", "BZh,%PDF-"})
  void headerThatBeginsLikeASignatureIsText(String header) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), header + "\n1\n");

    try (var text = InputFiles.text(file, Progress.NONE)) {
      assertThat(text).hasContent(header + "\n1\n");
    }
  }

  private void assertRefused(Path file, String format, String remedy) {
    Path database = folder.resolve("db");
    assertThatThrownBy(() -> new Import().nodes("City", file).into(database))
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(file.toString(), format, remedy)
        .hasMessageNotContaining("encoding");
    assertThat(database).doesNotExist();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static byte[] zip(String... names) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
      }
    }
    return bytes.toByteArray();
  }
}
