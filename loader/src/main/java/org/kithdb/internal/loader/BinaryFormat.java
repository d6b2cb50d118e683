package org.kithdb.internal.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.kithdb.error.KithException;

/**
 * What people give in place of a text file, known by its first bytes. A signature that could begin
 * a header, as {@code ORC} begins {@code ORCID}, counts only if a zero byte follows somewhere.
 */
enum BinaryFormat {
  PARQUET(
      "PAR[1E].*\\x00",
      "a Parquet file",
      "Give it to an import as it is, with no compression around it"),
  ORC("ORC.*\\x00", "an ORC file", Remedy.CONVERT),
  AVRO("Obj\\x01.*avro\\.", "an Avro file", Remedy.CONVERT),
  ARROW("(ARROW1|FEA1|\\xff{4}).*\\x00", "an Arrow or Feather file", Remedy.CONVERT),
  SQLITE("SQLite format 3\\x00", "an SQLite database", Remedy.EXPORT_TABLES),
  DUCKDB(".{8}DUCK.\\x00{2}", "a DuckDB database", Remedy.EXPORT_TABLES),
  XLSX("PK\\x03\\x04.*\\x00xl/", "an Excel workbook (xlsx)", "End its name with .xlsx"),
  XLS(
      "\\xd0\\xcf\\x11\\xe0\\xa1\\xb1\\x1a\\xe1",
      "an Excel workbook (xls) or another Office document",
      Remedy.SAVE_SHEETS),
  ODS(
      "PK\\x03\\x04.*opendocument\\.spreadsheet",
      "an OpenDocument spreadsheet (ods)",
      Remedy.SAVE_SHEETS),
  PDF("%PDF-\\d\\.\\d", "a PDF document", "Export the table as CSV from the program that made it"),
  ZIP("PK\\x03\\x04", "a zip archive", Remedy.UNPACK),
  TAR(".{257}ustar(\\x00|  \\x00)", "a tar archive", Remedy.UNPACK),
  SEVEN_ZIP("7z\\xbc\\xaf\\x27\\x1c", "a 7z archive", Remedy.UNPACK),
  BZIP2("BZh[1-9]1AY&SY", "compressed with bzip2", Remedy.UNPACK),
  XZ("\\xfd7zXZ\\x00", "compressed with xz", Remedy.UNPACK),
  GZIP("\\x1f\\x8b\\x08", "compressed with gzip", "Expand it, or end its name with .gz"),
  ZSTD("\\x28\\xb5\\x2f\\xfd", "compressed with Zstandard", "Expand it, or end its name with .zst");

  /** Enough to reach the entry that tells a workbook from another zip archive. */
  static final int HEAD_BYTES = 4 << 10;

  private static final class Remedy {
    static final String CONVERT = "Convert it to CSV or JSON Lines";
    static final String EXPORT_TABLES = "Export each table as CSV, with a header";
    static final String SAVE_SHEETS = "Save each sheet as CSV in UTF-8";
    static final String UNPACK = "Unpack it, and give what it holds";
  }

  private final Pattern signature;
  private final String description;
  private final String remedy;

  BinaryFormat(String signature, String description, String remedy) {
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
    this.description = description;
    this.remedy = remedy;
  }

  static Optional<BinaryFormat> of(byte[] head) {
    String bytes = new String(head, ISO_8859_1);
    return Arrays.stream(values())
        .filter(it -> it.signature.matcher(bytes).lookingAt())
        .findFirst();
  }

  KithException refusal(Path file) {
    return new KithException("%s: this is %s, not text. %s.".formatted(file, description, remedy));
  }
}
