package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.loader.Import;
import org.kithdb.schema.Type;

/** The choices that hold for a whole {@link Import}, which describes them. */
public record Settings(
    Map<String, String> keys,
    Map<String, List<String>> ends,
    Map<String, Type> types,
    FileOptions options,
    @Nullable Integer skippedLines,
    String nullText,
    @Nullable LocalDate dayZero,
    boolean keepsAllRows,
    @Nullable Path badRowsFile) {
  /** An input's own options, completed with the import's. */
  FileOptions optionsOf(Input input) {
    FileOptions own = input.options();
    return new FileOptions(
        own.delimiter() != null ? own.delimiter() : options.delimiter(),
        own.encoding() != null ? own.encoding() : options.encoding(),
        own.dateOrder() != null ? own.dateOrder() : options.dateOrder(),
        own.decimalComma() != null ? own.decimalComma() : options.decimalComma(),
        own.formulaGuard());
  }
}
