package org.kithdb.loader;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.loader.LoaderProvider.Link;
import org.kithdb.loader.LoaderProvider.Request;
import org.kithdb.loader.LoaderProvider.Source;
import org.kithdb.schema.Type;

/**
 * Imports nodes and edges from CSV, Parquet, JSON, Excel or GraphML files, all or nothing, as
 * {@code kith import} does.
 *
 * {@snippet :
 * ImportReport report =
 *     new Import()
 *         .nodes("City", Path.of("cities.csv"))
 *         .edges("ROAD", "City", "City", Path.of("roads.csv"))
 *         .into(Path.of("atlas"));
 * }
 *
 * <p>Several files in one call are the parts of one table, and only the first needs a header. A
 * fault in the input is a {@link KithException} that names the file, line and column. What a schema
 * file says of an input goes before what is set here for all.
 */
public final class Import {
  private final List<Source> sources = new ArrayList<>();
  private final Map<String, String> keys = new LinkedHashMap<>();
  private final Map<String, List<String>> ends = new LinkedHashMap<>();
  private final Map<String, Type> types = new LinkedHashMap<>();
  private @Nullable Path schemaFile;
  private @Nullable Character delimiter;
  private @Nullable Charset encoding;
  private @Nullable DateOrder dateOrder;
  private @Nullable Boolean decimalComma;
  private @Nullable Integer skippedLines;
  private final List<String> nullTexts = new ArrayList<>();
  private final Map<String, List<String>> columns = new LinkedHashMap<>();
  private final Map<String, String> sheets = new LinkedHashMap<>();
  private final Map<String, String> renamed = new LinkedHashMap<>();
  private final Set<String> ignored = new LinkedHashSet<>();
  private final List<Link> links = new ArrayList<>();
  private boolean merges;
  private @Nullable LocalDate dayZero;
  private boolean keepsAllRows;
  private @Nullable Path badRowsFile;
  private Options options = Options.defaults();
  private Progress progress = Progress.NONE;

  /** Starts an import of nothing. */
  public Import() {}

  /**
   * Adds nodes, with one label or several, as in {@code Message:Comment}. With a null label, the
   * first of a row's {@code :LABEL} cell picks its table.
   */
  public Import nodes(@Nullable String label, Path... files) {
    sources.add(new Source(false, label, null, null, List.of(files)));
    return this;
  }

  /**
   * Adds edges. With a null type, each row has its own in {@code :TYPE}. With a null table, that
   * end lies in the table named by {@code :START_LABEL} or {@code :END_LABEL}, or where its id is
   * found.
   */
  public Import edges(
      @Nullable String type, @Nullable String source, @Nullable String target, Path... files) {
    sources.add(new Source(true, type, source, target, List.of(files)));
    return this;
  }

  /**
   * Adds an edge from each node of this import with the label {@code source}, to the {@code target}
   * whose key is in one of its columns. A row with no value there makes no edge.
   */
  public Import link(String type, String source, String column, String target) {
    links.add(new Link(type, source, column, target));
    return this;
  }

  /** Updates the nodes whose keys are there already, and leaves out the edges that are. */
  public Import merge() {
    merges = true;
    return this;
  }

  /**
   * Names the columns of a label's or a type's files, which have no header. An empty name leaves
   * one out.
   */
  public Import columns(String labelOrType, String... names) {
    columns.put(labelOrType, List.of(names));
    return this;
  }

  /** Chooses the sheet that holds a label or a type, in a workbook that has several. */
  public Import sheet(String labelOrType, String name) {
    sheets.put(labelOrType, name);
    return this;
  }

  /** Gives another name to {@code Label.column}, {@code TYPE.column} or every {@code column}. */
  public Import rename(String column, String name) {
    renamed.put(column, name);
    return this;
  }

  /** Leaves out {@code Label.column}, {@code TYPE.column} or every {@code column}. */
  public Import ignore(String column) {
    ignored.add(column);
    return this;
  }

  /** Declares what a schema file in YAML does, and adds the files that it lists. */
  public Import schema(Path file) {
    schemaFile = file;
    return this;
  }

  /** Names the column that holds the key of a label's nodes, in place of the first. */
  public Import key(String label, String column) {
    keys.put(label, column);
    return this;
  }

  /**
   * Names the columns that hold the ends of a type's edges, in place of those that the header
   * suggests.
   */
  public Import ends(String type, String sourceColumn, String targetColumn) {
    ends.put(type, List.of(sourceColumn, targetColumn));
    return this;
  }

  /** Sets the type of {@code Label.column}, {@code TYPE.column} or every {@code column}. */
  public Import type(String column, Type type) {
    types.put(column, type);
    return this;
  }

  /** Sets what separates cells, in place of whichever of {@code , ; |} and tab fits. */
  public Import delimiter(char separator) {
    delimiter = separator;
    return this;
  }

  /** Sets the files' encoding, in place of UTF-8. */
  public Import encoding(Charset charset) {
    encoding = charset;
    return this;
  }

  /** Says how to read a date such as 03/04/2020. */
  public Import dateOrder(DateOrder order) {
    dateOrder = order;
    return this;
  }

  /** Says whether 1,234 is a little over one, or over a thousand. */
  public Import decimalComma(boolean comma) {
    decimalComma = comma;
    return this;
  }

  /** Skips exactly so many lines at the top of each file, in place of looking for a title. */
  public Import skipLines(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("Cannot skip " + count + " lines.");
    }
    skippedLines = count;
    return this;
  }

  /** Reads an unquoted cell with this text, such as {@code NA}, as null. It may be repeated. */
  public Import nullText(String text) {
    nullTexts.add(text);
    return this;
  }

  /** Reads a number such as 43861, in a column of dates, as so many days after this one. */
  public Import dayZero(LocalDate day) {
    dayZero = day;
    return this;
  }

  /** Takes a row for data even if it repeats the header, or holds the totals of other rows. */
  public Import keepAllRows() {
    keepsAllRows = true;
    return this;
  }

  /**
   * Leaves out the rows that cannot be imported, and writes them with the reasons to a file. An
   * input of which every row is bad still fails.
   */
  public Import skipBadRows(Path file) {
    badRowsFile = file;
    return this;
  }

  /**
   * Sets the {@linkplain Options#withMemoryLimit memory limit} of an import into a folder. A new
   * database of any size is built within it, on Linux. An import into an existing one fails if its
   * changes need more.
   */
  public Import memoryLimit(long bytes) {
    options = options.withMemoryLimit(bytes);
    return this;
  }

  /** Reports progress. */
  public Import progress(Progress listener) {
    progress = listener;
    return this;
  }

  /**
   * Imports into the database in a folder, or creates one there if the folder is absent or empty.
   */
  public ImportReport into(Path folder) throws IOException {
    return Providers.LOADER.importInto(folder, request());
  }

  /** Imports into an open database, as one transaction of any size. */
  public ImportReport into(Database database) throws IOException {
    return Providers.LOADER.importInto(database, request());
  }

  private Request request() {
    return new Request(
        sources,
        schemaFile,
        keys,
        ends,
        types,
        delimiter,
        encoding,
        dateOrder,
        decimalComma,
        skippedLines,
        nullTexts,
        columns,
        sheets,
        renamed,
        ignored,
        links,
        merges,
        dayZero,
        keepsAllRows,
        badRowsFile,
        options,
        progress);
  }
}
