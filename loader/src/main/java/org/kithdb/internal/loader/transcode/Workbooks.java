package org.kithdb.internal.loader.transcode;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Line;

/** Opens Excel workbooks, and refuses those that would expand beyond reason. */
final class Workbooks {
  /** Sheets shrink some 10 to 50 times. */
  private static final int MOST_EXPANSION = 200;

  private static final long LEAST_LIMIT = 16 << 20;

  private Workbooks() {}

  static ReadableWorkbook open(Path file) throws IOException {
    return new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
  }

  /** The sheet of a name or, for null, the only one that is not hidden. */
  static int sheetIndex(Path file, @Nullable String name) {
    List<Sheet> sheets = sheets(file);
    List<Sheet> found =
        sheets.stream()
            .filter(
                sheet ->
                    name == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : sheet.getName().equalsIgnoreCase(name))
            .toList();
    if (found.size() != 1) {
      throw new KithException(
          "%s: %s. Choose with --sheet LABEL=NAME from %s."
              .formatted(
                  file,
                  name == null
                      ? "this workbook has several sheets"
                      : "no sheet is named " + Line.quote(name),
                  sheets.stream()
                      .limit(30)
                      .map(sheet -> Line.quote(sheet.getName()))
                      .collect(joining(", "))));
    }
    return found.getFirst().getIndex();
  }

  static KithException damaged(Path file, Throwable cause) {
    return new KithException(
        "%s: this is no Excel workbook, or it is damaged or has a password (%s). Save it again as xlsx."
            .formatted(file, reason(cause)),
        cause);
  }

  /** What the innermost parser objects to, without its place in the XML. */
  static String reason(Throwable fault) {
    return fault.getCause() != null
        ? reason(fault.getCause())
        : Line.quote(String.valueOf(fault.getMessage()).lines().findFirst().orElse(""));
  }

  private static List<Sheet> sheets(Path file) {
    try {
      try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
        requireBounded(file, zip);
        CellIndexes.check(file, zip);
      }
      try (ReadableWorkbook workbook = open(file)) {
        return workbook.getSheets().toList();
      }
    } catch (KithException e) {
      throw e;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw damaged(file, e);
    }
  }

  /** The sizes that an archive declares may lie, so its entries are expanded and counted. */
  private static void requireBounded(Path file, ZipFile zip) throws IOException {
    long room = Math.max(LEAST_LIMIT, MOST_EXPANSION * Files.size(file));
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      try (InputStream in = zip.getInputStream(entry)) {
        room -= IOUtils.copyLarge(in, OutputStream.nullOutputStream(), 0, room + 1);
      }
      if (room < 0) {
        throw new KithException(
            "%s: this workbook expands more than %s times. Save each sheet as CSV in UTF-8."
                .formatted(file, MOST_EXPANSION));
      }
    }
  }
}
