package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.internal.loader.bulk.Turn;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.transcode.GraphMlRows;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.loader.Progress;

/** One file of an input, whose format and header have been found. */
final class InputPart {
  /** Stands in for the header of a file that has nothing but the ends of edges. */
  static final List<String> BARE_ENDS = List.of("from", "to");

  final Input input;
  final Settings settings;
  final FileOptions options;
  final Path file;

  final Line headerLine;

  /** How many columns were known from the top of the file. JSON may bring more further down. */
  final int leadingColumns;

  /** The lines that are, or may be, totals. The survey finds them. */
  Map<Long, Totals.Verdict> totals = Map.of();

  /** The property by which a merge finds these nodes, if their label has no key. */
  @Nullable String identity;

  /** The lines whose nodes were skipped. Their foreign keys make no edges either. */
  private LongHashSet badLines = new LongHashSet();

  private final List<@Nullable ValueKind> kinds;
  private Format format;
  private boolean hasHeader = true;
  private HeaderLayout layout;
  private final Set<String> laterColumns = new LinkedHashSet<>();
  private Turn lastTurn = Turn.start();

  InputPart(
      Input input, Settings settings, Path file, Format format, Line line, List<String> header) {
    this(input, settings, file, format, line, header, List.of());
  }

  /** A file that declares the kinds of its columns, as Parquet does. */
  InputPart(
      Input input,
      Settings settings,
      Path file,
      Format format,
      Line line,
      List<String> header,
      List<@Nullable ValueKind> kinds) {
    this.kinds = kinds;
    this.input = input;
    this.settings = settings;
    this.options = settings.optionsOf(input);
    this.file = file;
    this.format = format;
    this.headerLine = line;
    this.leadingColumns = header.size();
    this.layout = new HeaderLayout(this, header);
  }

  /** The same rows, read for the edges of a foreign key. */
  InputPart reread(Input link) {
    var part = new InputPart(link, settings, file, format, headerLine, layout.header, kinds);
    part.totals = totals;
    part.badLines = badLines;
    return part;
  }

  /** What each column of a header is taken for. */
  List<Heading> headings(List<String> header) {
    if (input.isLink()) {
      return header.stream().map(text -> Heading.of(text).ignored()).toList();
    }
    boolean isGremlin = GremlinHeader.isOf(input, header);
    List<Heading> headings = new ArrayList<>();
    for (String text : header) {
      Heading written = isGremlin ? GremlinHeader.heading(input, header, text) : heading(text);
      Heading chosen = settings.columnChoices().apply(input.name(), headings.size(), written);
      headings.add(
          ParquetHeader.holdsRowNumbers(chosen, kindOf(headings.size()))
              ? chosen.ignored()
              : chosen);
    }
    return headings;
  }

  private Heading heading(String text) {
    return !kinds.isEmpty() && input.provenance().isExport()
        ? ParquetHeader.exported(input, text)
        : Heading.of(text);
  }

  /** The kind that the file declares for all values of a column, if it declares one. */
  @Nullable ValueKind kindOf(int column) {
    return column < kinds.size() ? kinds.get(column) : null;
  }

  void noteBadLines(CheckedBatch rows) {
    if (!input.holdsEdges() && !settings.links().isEmpty()) {
      rows.faults().keySet().forEach(row -> badLines.add(rows.batch.line(row).number()));
    }
  }

  boolean isBadLine(long line) {
    return badLines.contains(line);
  }

  HeaderLayout layout() {
    return layout;
  }

  Format format() {
    return format;
  }

  /** Whether this file, or the first of its input, names the columns. */
  boolean hasHeader() {
    return hasHeader;
  }

  /** Takes what seemed to be the header for an edge. */
  void dropHeader() {
    if (headerLine.file().equals(file)) {
      format = format.skipping(Math.toIntExact(headerLine.number() - 1));
    }
    hasHeader = false;
    layout = new HeaderLayout(this, BARE_ENDS);
  }

  /** Whether rows of totals and repeated headers are looked for. */
  boolean mayHaveOtherRows() {
    return hasHeader && !isJson() && !settings.keepsAllRows();
  }

  /** Whether the import made up its columns, so that they mean nothing to a reader. */
  boolean hasOwnHeader() {
    return Stream.of(Heading.Role.ID, Heading.Role.START_ID)
        .map(layout::group)
        .anyMatch(group -> group.equals(ImpliedNodes.GROUP) || group.equals(GraphMlRows.GROUP));
  }

  boolean isJson() {
    return format.syntax() == Format.Syntax.JSON_LINES;
  }

  long bytes() {
    return file.toFile().length();
  }

  /** Notes the columns of a batch. Those that the header lacks join it when the reading ends. */
  void widen(HeaderLayout seen) {
    if (seen != layout) {
      laterColumns.addAll(seen.header);
    }
  }

  /** Runs a task for each batch of rows. */
  void read(
      Workers workers, Progress progress, BiFunction<HeaderLayout, RowBatch, Turn.Step> task) {
    HeaderLayout known = layout;
    lastTurn = Turn.start();
    DelimitedFile.Sink sink =
        batch -> {
          HeaderLayout own =
              batch.header().equals(known.header) ? known : new HeaderLayout(this, batch.header());
          Turn turn = lastTurn.next();
          lastTurn = turn;
          return () -> turn.run(() -> task.apply(own, batch));
        };
    new DelimitedFile(file, format).readRows(known.header, sink, workers, progress);
    if (!laterColumns.isEmpty()) {
      layout =
          new HeaderLayout(
              this,
              Stream.concat(layout.header.stream(), laterColumns.stream()).distinct().toList());
      laterColumns.clear();
    }
  }
}
