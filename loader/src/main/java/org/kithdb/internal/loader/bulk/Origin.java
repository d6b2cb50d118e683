package org.kithdb.internal.loader.bulk;

import java.nio.file.Path;
import java.util.List;
import org.kithdb.error.KithException;

/** Where a batch's rows came from, for the faults that show only once other rows have been read. */
public final class Origin {
  private final Path file;
  private final List<String> header;
  private final long firstLine;
  private final int[] lineOffsets;

  Origin(Path file, List<String> header, long firstLine, int[] lineOffsets) {
    this.file = file;
    this.header = header;
    this.firstLine = firstLine;
    this.lineOffsets = lineOffsets;
  }

  /** Where a row starts. */
  public Line line(int row) {
    return new Line(file, firstLine + lineOffsets[row]);
  }

  /** A fault in a cell. */
  public KithException error(int row, int column, String cause, String remedy) {
    return line(row).error(column, header.get(column), cause, remedy);
  }
}
