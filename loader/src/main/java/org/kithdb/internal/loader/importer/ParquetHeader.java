package org.kithdb.internal.loader.importer;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.transcode.PandasIndex;
import org.kithdb.internal.value.ValueKind;

/** The columns of a Parquet file that are no properties. */
final class ParquetHeader {
  private ParquetHeader() {}

  /** An export starts each file with the columns that GraphFrames reads. */
  static Heading exported(Input input, String text) {
    return Heading.of(
        input.holdsEdges()
            ? switch (text) {
              case "src" -> ":START_ID";
              case "dst" -> ":END_ID";
              case "relationship" -> ":IGNORE";
              default -> text;
            }
            : switch (text) {
              case "id" -> ":ID";
              case "label" -> ":IGNORE";
              default -> text;
            });
  }

  /** Whether a column holds the row numbers of a data frame, and no option has given it a name. */
  static boolean holdsRowNumbers(Heading heading, @Nullable ValueKind kind) {
    return kind == ValueKind.LONG && heading.isPlain() && PandasIndex.isUnnamed(heading.name());
  }
}
