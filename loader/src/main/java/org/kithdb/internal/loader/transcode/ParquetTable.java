package org.kithdb.internal.loader.transcode;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.TextSource;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.ValueKind;

/** The columns of a Parquet file, as its footer declares them. */
public final class ParquetTable {
  /** Runs of one value shrink almost to nothing, but a column of keys or ends does not. */
  private static final int MOST_EXPANSION = 1000;

  static final long LEAST_LIMIT = 256 << 20;

  /** What a row counts for beside its values, so that billions of empty ones are refused too. */
  private static final int ROW_BYTES = 16;

  /** It would warn on standard error of each odd field, at each of several readings. */
  private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

  static {
    HARDWOOD_LOG.setLevel(Level.SEVERE);
  }

  private static final int BATCH_BYTES = 2 << 20;
  private static final int MOST_BATCH_ROWS = 4096;

  /**
   * How to read a file whose pages have been checked.
   *
   * @param mostRowBytes how far the strings and lists of an average row may expand
   */
  record Scan(
      ParquetTypes types,
      List<ParquetColumn> columns,
      long rows,
      int batchRows,
      double mostRowBytes) {
    Stream<PrimitiveNode> leaves() {
      return ParquetTable.leaves(columns);
    }
  }

  private final Path file;
  private final ParquetTypes types;
  private final ParquetFaults faults;
  private final List<ParquetColumn> columns = new ArrayList<>();

  /**
   * Reads a file's footer.
   *
   * @param given the file, or the folder in which it was found
   * @param isExport whether an export's schema lists it
   */
  public ParquetTable(Path given, Path file, boolean isExport) {
    this.file = file;
    types = new ParquetTypes(isExport);
    faults = new ParquetFaults(file);
    try (HardwoodContext context = HardwoodContext.create(1);
        ParquetFileReader reader = ParquetFileReader.open(InputFile.of(file), context)) {
      reader.getFileSchema().getColumns().forEach(this::requireShallow);
      List<ParquetColumn> stored =
          reader.getFileSchema().getRootNode().children().stream()
              .<ParquetColumn>map(field -> new ParquetColumn.Stored(field, types.kindOf(field)))
              .toList();
      columns.addAll(PandasIndex.restore(stored, reader.getFileMetaData().keyValueMetadata()));
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      throw faults.unreadable("at its footer", e);
    }
    Set<String> names = Set.copyOf(header());
    HivePartitions.columns(given, file).stream()
        .filter(column -> !names.contains(column.name()))
        .forEach(columns::add);
  }

  public List<String> header() {
    return columns.stream().map(ParquetColumn::name).toList();
  }

  /** For each column, the kind of all its values, or null if that depends on the values. */
  public List<@Nullable ValueKind> kinds() {
    return columns.stream().<@Nullable ValueKind>map(ParquetColumn::kind).toList();
  }

  /** Checks the pages of some columns, and gives their rows as JSON Lines. */
  public TextSource source(IntPredicate isWanted) {
    List<ParquetColumn> wanted =
        IntStream.range(0, columns.size()).filter(isWanted).mapToObj(columns::get).toList();
    InputFile bytes = InputFile.of(file);
    try (HardwoodContext context = HardwoodContext.create(1);
        ParquetFileReader reader = ParquetFileReader.open(bytes, context)) {
      Scan scan = plan(bytes, reader, wanted);
      return (_, progress) -> new ParquetRows(file, scan, progress);
    } catch (IOException | RuntimeException e) {
      throw faults.unreadable("at its footer", e);
    }
  }

  private Scan plan(InputFile bytes, ParquetFileReader reader, List<ParquetColumn> wanted)
      throws IOException {
    FileMetaData footer = reader.getFileMetaData();
    long rows = footer.rowGroups().stream().mapToLong(RowGroup::numRows).reduce(0, Math::addExact);
    if (rows != footer.numRows()) {
      throw new IllegalArgumentException(
          "its row groups hold %s rows, not %s".formatted(rows, footer.numRows()));
    }
    long expanded = 0;
    long heap = 0;
    for (PrimitiveNode leaf : leaves(wanted).toList()) {
      ParquetPages pages =
          pages(bytes, footer, reader.getFileSchema().getColumn(leaf.columnIndex()));
      expanded += pages.expandedBytes();
      heap += pages.heapBytes();
    }
    // An export must come back, however much its graph repeats itself.
    long mostBytes = types.isExport() ? Long.MAX_VALUE : MOST_EXPANSION * bytes.length();
    if (rows > (Math.max(LEAST_LIMIT, mostBytes) - expanded) / ROW_BYTES) {
      throw tooExpansive(file);
    }
    if (heap > Runtime.getRuntime().maxMemory() / 2) {
      throw new KithException(
          "%s: the pages of this Parquet file need a heap of about %s MiB. %s."
              .formatted(file, (2 * heap) >> 20, ParquetFaults.MORE_MEMORY));
    }
    long rowBytes = 1 + expanded / Math.max(1, rows) + ROW_BYTES * leaves(wanted).count();
    int batchRows = Math.clamp(BATCH_BYTES / rowBytes, 1, MOST_BATCH_ROWS);
    return new Scan(types, wanted, rows, batchRows, (double) mostBytes / rows);
  }

  private ParquetPages pages(InputFile bytes, FileMetaData footer, ColumnSchema leaf) {
    var pages = new ParquetPages();
    long firstRow = 1;
    for (RowGroup group : footer.rowGroups()) {
      try {
        pages.add(bytes, group.columns().get(leaf.columnIndex()));
      } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
        throw faults.unreadable(
            "at or after row %s of column %s"
                .formatted(firstRow, Line.quote(leaf.fieldPath().topLevelName())),
            e);
      }
      firstRow += group.numRows();
    }
    return pages;
  }

  static KithException tooExpansive(Object place) {
    return new KithException(
        "%s: this Parquet file expands more than %s times. If it is sound, convert it to JSON Lines."
            .formatted(place, MOST_EXPANSION));
  }

  /** A list takes two levels of the schema. */
  private void requireShallow(ColumnSchema leaf) {
    if (leaf.fieldPath().elements().size() > 2 * ValueCodec.MAX_DEPTH
        || leaf.maxRepetitionLevel() >= ValueCodec.MAX_DEPTH) {
      throw new KithException(
          "%s: column %s of this Parquet file is nested too deeply. Flatten it."
              .formatted(file, Line.quote(leaf.fieldPath().topLevelName())));
    }
  }

  private static Stream<PrimitiveNode> leaves(List<ParquetColumn> columns) {
    return columns.stream()
        .flatMap(
            column ->
                column instanceof ParquetColumn.Stored stored
                    ? ParquetRecords.leaves(stored.field())
                    : Stream.empty());
  }
}
