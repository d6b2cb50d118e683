package org.kithdb.loader;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.schema.Type;

/**
 * How this package reaches the importer and the exporter, through {@link java.util.ServiceLoader}.
 *
 * <p>Only Kith implements or calls this interface.
 */
public interface LoaderProvider {
  /** The arguments of one call of {@link Import#nodes} or {@link Import#edges}. */
  record Source(
      boolean holdsEdges,
      @Nullable String name,
      @Nullable String from,
      @Nullable String to,
      List<Path> files) {
    /** Refuses an empty list of files. */
    public Source {
      if (files.isEmpty()) {
        throw new IllegalArgumentException("Give at least one file.");
      }
    }
  }

  /** The arguments of one call of {@link Import#link}. */
  record Link(String type, String source, String column, String target) {}

  /** Everything that an {@link Import} was told. */
  record Request(
      List<Source> sources,
      @Nullable Path schemaFile,
      Map<String, String> keys,
      Map<String, List<String>> ends,
      Map<String, Type> types,
      @Nullable Character delimiter,
      @Nullable Charset encoding,
      @Nullable DateOrder dateOrder,
      @Nullable Boolean decimalComma,
      @Nullable Integer skippedLines,
      List<String> nullTexts,
      Map<String, List<String>> columns,
      Map<String, String> sheets,
      Map<String, String> renamed,
      Set<String> ignored,
      List<Link> links,
      boolean merges,
      @Nullable LocalDate dayZero,
      boolean keepsAllRows,
      @Nullable Path badRowsFile,
      Options options,
      Progress progress) {}

  /** See {@link Import#into(Path)}. */
  ImportReport importInto(Path folder, Request request) throws IOException;

  /** See {@link Import#into(Database)}. */
  ImportReport importInto(Database database, Request request) throws IOException;

  /** See {@link Export#write(ReadTx, Path, ExportFormat, Progress)}. */
  Export export(ReadTx tx, Path folder, ExportFormat format, Progress progress);
}
