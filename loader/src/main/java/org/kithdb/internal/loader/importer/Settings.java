package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.loader.Import;
import org.kithdb.loader.LoaderProvider.Link;
import org.kithdb.schema.Type;

/** The choices that hold for a whole {@link Import}, which describes them. */
public record Settings(
    Map<String, String> keys,
    Map<String, List<String>> ends,
    Map<String, Type> types,
    FileOptions options,
    @Nullable Integer skippedLines,
    List<String> nullTexts,
    Map<String, List<String>> columns,
    Map<String, String> sheets,
    ColumnChoices columnChoices,
    List<Link> links,
    boolean merges,
    @Nullable LocalDate dayZero,
    boolean keepsAllRows,
    @Nullable Path badRowsFile) {
  /** The names that were given to the columns of an input with no header. */
  @Nullable List<String> columnsOf(Input input) {
    return input.name() == null ? null : columns.get(input.name());
  }

  /** The settings for a file that the import itself wrote, whose every row is data. */
  Settings forOwnFile() {
    return new Settings(
        Map.of(),
        ends,
        types,
        FileOptions.NONE,
        0,
        List.of(),
        Map.of(),
        Map.of(),
        columnChoices,
        List.of(),
        merges,
        null,
        true,
        badRowsFile);
  }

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
