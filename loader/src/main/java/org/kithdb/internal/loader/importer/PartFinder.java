package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.DelimitedFile.Row;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.TextSource;
import org.kithdb.internal.loader.transcode.GraphMlRows;
import org.kithdb.internal.loader.transcode.HivePartitions;
import org.kithdb.internal.loader.transcode.JsonArrayRows;
import org.kithdb.internal.loader.transcode.PandasIndex;
import org.kithdb.internal.loader.transcode.ParquetTable;
import org.kithdb.internal.loader.transcode.SheetRows;

/** Finds the files of an input, and the format and header of each. */
final class PartFinder {
  private static final Pattern JSON_NAME = Pattern.compile("(?is).*\\.(jsonl|ndjson|json)");
  private static final Pattern GRAPHML_NAME = Pattern.compile("(?is).*\\.graphml");
  private static final Pattern WORKBOOK_NAME = Pattern.compile("(?is).*\\.xls[xm]");
  private static final Pattern PARQUET_NAME = Pattern.compile("(?is).*\\.parquet");
  private static final int JSON_SAMPLE_ROWS = 50;

  private final Input input;
  private final Settings settings;
  private final List<String> remarks;
  private final Charset encoding;
  private boolean hasLeftOutIndex;

  private PartFinder(Input input, Settings settings, List<String> remarks) {
    this.input = input;
    this.settings = settings;
    this.remarks = remarks;
    this.encoding = Objects.requireNonNullElse(settings.optionsOf(input).encoding(), UTF_8);
  }

  static List<InputPart> of(Input input, Settings settings, List<String> remarks)
      throws IOException {
    var finder = new PartFinder(input, settings, remarks);
    List<String> names = settings.columnsOf(input);
    List<InputPart> parts = new ArrayList<>();
    for (Path given : input.files()) {
      for (Path file : filesIn(given)) {
        if (isParquet(file)) {
          parts.add(finder.parquet(given, file));
        } else if (isNamed(file, GRAPHML_NAME)) {
          parts.add(finder.graphMl(file));
        } else if (isNamed(file, JSON_NAME)) {
          parts.add(finder.json(file));
        } else if (names != null) {
          parts.add(finder.named(file, names));
        } else if (parts.isEmpty()
            || !parts.getFirst().format().source().equals(TextSource.PLAIN)
            || parts.getFirst().isJson()
            || isNamed(file, WORKBOOK_NAME)) {
          parts.add(finder.first(file));
        } else {
          parts.add(finder.following(file, parts.getFirst()));
        }
      }
    }
    return parts;
  }

  private static List<Path> filesIn(Path path) throws IOException {
    if (Files.isRegularFile(path)) {
      return List.of(path);
    }
    if (!Files.isDirectory(path)) {
      throw new KithException(
          Files.exists(path)
              ? path + " is a pipe or a device, and an import reads twice. Save it to a file."
              : path + ": no such file. Check the path.");
    }
    List<Path> files = partsIn(path);
    if (files.isEmpty()) {
      throw new KithException(path + " is a folder with no files to import. Check the path.");
    }
    return files;
  }

  private static List<Path> partsIn(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry :
          entries
              .filter(it -> !String.valueOf(it.getFileName()).matches("[._].*"))
              .sorted()
              .toList()) {
        if (Files.isRegularFile(entry)) {
          files.add(entry);
        } else if (Files.isDirectory(entry) && HivePartitions.isPartition(entry)) {
          partsIn(entry).stream().filter(PartFinder::isParquet).forEach(files::add);
        }
      }
    }
    return files;
  }

  private static boolean isParquet(Path file) {
    return PARQUET_NAME.matcher(file.toString()).matches() || InputFiles.isParquet(file);
  }

  private InputPart parquet(Path given, Path file) {
    var table = new ParquetTable(given, file, input.provenance().isExport());
    var top = new Line(file, 1);
    if (settings.columnsOf(input) != null) {
      throw top.error("a Parquet file names its own columns", "Use --rename in place of --columns");
    }
    HeaderLayout layout =
        new InputPart(
                input,
                settings,
                file,
                transcoded(TextSource.PLAIN),
                top,
                table.header(),
                table.kinds())
            .layout();
    if (layout
            .columns(Heading.Role.IGNORE)
            .mapToObj(layout.header::get)
            .anyMatch(PandasIndex::isUnnamed)
        && !hasLeftOutIndex) {
      hasLeftOutIndex = true;
      remarks.add(
          file
              + ": left out the data frame's row numbers. To keep them, use --rename __index_level_0__=NAME.");
    }
    TextSource rows =
        table.source(
            column ->
                layout.headings.get(column).role() != Heading.Role.IGNORE
                    || settings.links().stream()
                        .anyMatch(link -> layout.find(link.column()) == column));
    return new InputPart(
        input, settings, file, transcoded(rows), top, table.header(), table.kinds());
  }

  private static boolean isNamed(Path file, Pattern name) {
    return name.matcher(InputFiles.plainName(file).toString()).matches();
  }

  private InputPart graphMl(Path file) {
    return jsonLines(
        file, transcoded(GraphMlRows.source(input.holdsEdges(), input.name() != null)));
  }

  private static Format transcoded(TextSource source) {
    return new Format(Format.Syntax.JSON_LINES, ',', UTF_8, 0, source);
  }

  private InputPart json(Path file) {
    if (JsonArrayRows.isAt(file, encoding)) {
      return jsonLines(file, transcoded(JsonArrayRows.source(encoding)));
    }
    int skipped = Objects.requireNonNullElse(settings.skippedLines(), 0);
    return jsonLines(file, new Format(Format.Syntax.JSON_LINES, ',', encoding, skipped));
  }

  private InputPart jsonLines(Path file, Format format) {
    List<Row> rows = new DelimitedFile(file, format).preview(JSON_SAMPLE_ROWS);
    List<String> members = rows.isEmpty() ? List.of() : rows.getLast().cells();
    var line = new Line(file, rows.isEmpty() ? 1 : rows.getFirst().line());
    if (members.isEmpty() && !rows.isEmpty()) {
      throw line.error(
          "expected JSON Lines, or an array of objects",
          "Put each object on a line of its own, or all of them in one array");
    }
    return new InputPart(input, settings, file, format, line, members);
  }

  private InputPart first(Path file) {
    return withHeader(file, sniff(file, settings.optionsOf(input).delimiter()));
  }

  private InputPart named(Path file, List<String> names) {
    CsvSample sample = sniff(file, settings.optionsOf(input).delimiter());
    Row first = sample.firstBelowComments();
    var line = new Line(file, first.line());
    if (first.cells().size() != names.size()) {
      throw line.error(
          "--columns names %s columns, but this row has %s"
              .formatted(names.size(), first.cells().size()),
          "Name each, with an empty name for one to leave out, or pass a title with --skip-lines");
    }
    List<String> header =
        names.stream().map(name -> name.isBlank() ? ":IGNORE" : name.strip()).toList();
    return new InputPart(
        input, settings, file, sample.format().skipping(first.line() - 1), line, header);
  }

  /** A later part has a header if it repeats much of the first one's. */
  private InputPart following(Path file, InputPart first) {
    Format format = first.format().skipping(0);
    List<String> header = first.layout().header;
    if (!first.hasHeader()) {
      return bareEnds(file, format, first.headerLine);
    }
    if (!new DelimitedFile(file, format).preview(1).isEmpty()) {
      CsvSample sample =
          sniff(file, format.syntax() == Format.Syntax.WORDS ? null : format.separator());
      List<String> names = header.stream().map(Heading::loose).toList();
      List<String> found = sample.header().cells().stream().map(Heading::loose).toList();
      long inPlace =
          IntStream.range(0, Math.min(names.size(), found.size()))
              .filter(i -> !names.get(i).isEmpty() && names.get(i).equals(found.get(i)))
              .count();
      long anywhere = found.stream().filter(n -> !n.isEmpty() && names.contains(n)).count();
      if (2 * inPlace >= names.size() || 2 * anywhere > names.size()) {
        return withHeader(file, sample);
      }
    }
    return new InputPart(input, settings, file, format, first.headerLine, header);
  }

  /** Two names may be an edge too, which {@link EndsCheck} finds once the nodes are known. */
  private boolean isEdge(List<String> cells, Format format) {
    if (cells.size() != 2) {
      return false;
    }
    String source = cells.getFirst();
    if (Numbers.plain(source) == Numbers.NONE) {
      return source.equals(cells.getLast()) && !ColumnNames.suggestsCode(source);
    }
    // A data frame with no names heads its columns 0 and 1.
    return settings.skippedLines() != null
        || format.syntax() == Format.Syntax.WORDS
        || !cells.equals(List.of("0", "1"));
  }

  private InputPart bareEnds(Path file, Format format, Line firstEdge) {
    var part = new InputPart(input, settings, file, format, firstEdge, InputPart.BARE_ENDS);
    part.dropHeader();
    return part;
  }

  private CsvSample sniff(Path file, @Nullable Character delimiter) {
    if (isNamed(file, WORKBOOK_NAME)) {
      TextSource sheet =
          SheetRows.source(
              file,
              input.name() == null ? null : settings.sheets().get(input.name()),
              Boolean.TRUE.equals(settings.optionsOf(input).decimalComma()));
      return CsvSample.of(file, Format.Syntax.SHEET, UTF_8, sheet, ',', settings.skippedLines());
    }
    var syntax = input.options().formulaGuard() ? Format.Syntax.GUARDED_CSV : Format.Syntax.CSV;
    var sample =
        CsvSample.of(file, syntax, encoding, TextSource.PLAIN, delimiter, settings.skippedLines());
    return input.holdsEdges() && delimiter == null ? sample.orWords(file) : sample;
  }

  private InputPart withHeader(Path file, CsvSample sample) {
    Row header = sample.header();
    var line = new Line(file, header.line());
    if (sample.mayHaveNarrowHeader()) {
      throw new Line(file, sample.rows().get(sample.headerRow() - 1).line())
          .error(
              "this line may be a title, or a header with fewer names than the rows have cells",
              "Pass a title with --skip-lines %s. Otherwise name every column, or give the --delimiter"
                  .formatted(header.line() - 1));
    }
    if (input.holdsEdges() && isEdge(header.cells(), sample.format())) {
      return bareEnds(file, sample.format(), line);
    }
    if (sample.hasTitle()) {
      remarks.add(
          line
              + ": took this line for the header. If the lines above it are no title, use --skip-lines 0.");
    }
    if (header.cells().stream().anyMatch(name -> name.indexOf(0) >= 0)) {
      throw line.error(
          "the header holds zero bytes, so this is not UTF-8 text",
          "Save the file as CSV in UTF-8, or name its encoding, such as --encoding UTF-16LE");
    }
    String firstName = header.cells().getFirst();
    if (Numbers.plain(firstName) != Numbers.NONE) {
      throw line.error(
          "expected a header, but this line starts with the number " + firstName,
          "Name the columns with --columns, in a first line, or in a file of their own that is given first"
              + (input.holdsEdges() && header.cells().size() == 2
                  ? ". Or use --skip-lines 0 if this line is an edge, and 1 if it is not"
                  : ""));
    }
    Format format = sample.format().skipping(header.lastLine());
    var part = new InputPart(input, settings, file, format, line, header.cells());
    Heading first = part.layout().headings.getFirst();
    if (sample.hasIndex() && first.isPlain() && first.name().isEmpty()) {
      if (!input.holdsEdges() && !part.layout().isVouchedFor() && sample.mayHaveIdsAsIndex()) {
        throw line.error(
            "the first column has no name, and may hold ids or row numbers",
            "Keep it with --rename 1=id, or leave it out with --ignore 1");
      }
      remarks.add(
          line
              + ": left out the row numbers in the first column. To keep them, use --rename 1=NAME.");
    }
    return part;
  }
}
