package org.kithdb.internal.loader.importer;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.loader.Progress;
import org.kithdb.internal.loader.bulk.NewDatabase;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Type;

/**
 * Imports nodes and edges from CSV or JSON Lines, all or nothing, as {@code kith import} does.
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
 * fault in the input is a {@link KithException} that names the file, line and column.
 */
public final class Import {
  /** The transaction is open only so that the workers can take turns at it. */
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  private final List<Input> inputs = new ArrayList<>();
  private final Map<String, String> keys = new LinkedHashMap<>();
  private final Map<String, List<String>> ends = new LinkedHashMap<>();
  private final Map<String, Type> types = new LinkedHashMap<>();
  private SchemaFile schema = new SchemaFile(List.of(), List.of(), List.of());
  private FileOptions options = FileOptions.NONE;
  private @Nullable Integer skippedLines;
  private String nullText = "";
  private @Nullable Path badRowsFile;
  private Progress progress = Progress.NONE;

  /** Starts an import of nothing. */
  public Import() {}

  /** Adds nodes. With a null label, the first of a row's {@code :LABEL} cell picks its table. */
  public Import nodes(@Nullable String label, Path... files) {
    inputs.add(Input.nodes(label, List.of(files)));
    return this;
  }

  /**
   * Adds edges. With a null type, each row has its own in {@code :TYPE}. With a null table, that
   * end lies in the table named by {@code :START_LABEL} or {@code :END_LABEL}, or where its id is
   * found.
   */
  public Import edges(
      @Nullable String type, @Nullable String source, @Nullable String target, Path... files) {
    inputs.add(Input.edges(type, source, target, List.of(files)));
    return this;
  }

  /** Declares what a schema file does, and adds the files that it lists. */
  public Import schema(SchemaFile file) {
    schema = file;
    return this;
  }

  /** Names the column that holds the key of a label's nodes, in place of the first. */
  public Import key(String label, String column) {
    keys.put(label, column);
    return this;
  }

  /** Names the columns that hold the ends of a type's edges, in place of the first two. */
  public Import ends(String type, String sourceColumn, String targetColumn) {
    ends.put(type, List.of(sourceColumn, targetColumn));
    return this;
  }

  /** Sets the type of {@code Label.column}, {@code TYPE.column} or every {@code column}. */
  public Import type(String column, Type type) {
    types.put(column, type);
    return this;
  }

  /** Says how the files are written, where the schema file does not. */
  public Import options(FileOptions given) {
    options = given;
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

  /** Reads an unquoted cell with this text, such as {@code NA}, as null. */
  public Import nullText(String text) {
    nullText = text;
    return this;
  }

  /** Leaves out the rows that cannot be imported, and writes them with the reasons to a file. */
  public Import skipBadRows(Path file) {
    badRowsFile = file;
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
    if (Database.exists(folder)) {
      try (Database database = Database.open(folder)) {
        return into(database);
      }
    }
    try (var job = new Job(settings(), allInputs(), progress)) {
      List<Declaration> declarations = new ArrayList<>(schema.declarations());
      try (Database scratch = Database.inMemory()) {
        scratch.update(tx -> schema.declareEach(declaration -> tx.declare(declaration)));
        declarations.addAll(job.plan(scratch.schema()));
      }
      NewDatabase.create(folder, declarations, false, load -> job.load(new NewGraph(load)));
      return job.report();
    }
  }

  /** Imports into an open database, as one transaction, which can write at most 1 GiB. */
  public ImportReport into(Database database) throws IOException {
    try (OpenWriteTx tx = database.beginWrite(NO_LIMIT);
        var job = new Job(settings(), allInputs(), progress)) {
      schema.declareEach(declaration -> tx.declare(declaration));
      tx.declare(job.plan(tx.schema()));
      job.load(new LiveGraph(tx));
      return job.report();
    } catch (LimitException e) {
      throw new LimitException(
          e.getMessage()
              + " An import into an existing database is one transaction, of at most 1 GiB: import"
              + " fewer rows at a time, or everything into a new database. Nothing was imported.");
    }
  }

  private Settings settings() {
    return new Settings(keys, ends, types, options, skippedLines, nullText, badRowsFile);
  }

  private List<Input> allInputs() {
    List<Input> all = new ArrayList<>();
    schema.nodeInputs().forEach(input -> all.add(Input.of(input)));
    schema.edgeInputs().forEach(input -> all.add(Input.of(input)));
    all.addAll(inputs);
    return all;
  }
}
