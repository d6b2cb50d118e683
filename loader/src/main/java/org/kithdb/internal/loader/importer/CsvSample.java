package org.kithdb.internal.loader.importer;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.DelimitedFile.Row;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.TextSource;

/**
 * The top of a CSV file, as one delimiter splits it.
 *
 * @param headerRow which of the rows is the header
 */
record CsvSample(Format format, List<Row> rows, int headerRow) {
  private static final String DELIMITERS = ",\t;|";
  private static final int SAMPLE_ROWS = 100;
  private static final Pattern NAME = Pattern.compile("(?!#|sep=)\\S+( \\S+)?");
  private static final Pattern USUAL_NAME =
      Pattern.compile("(.* )?(id|key|name|label|type|code|from|to|source|target|src|dst)");
  private static final Pattern FIGURE = Pattern.compile("[-+]?\\d.*");

  private static final Pattern COMMENT = Pattern.compile("[#%]( .*)?");

  /** Finds the delimiter that gives most rows the header's width, unless one is given. */
  static CsvSample of(
      Path file,
      Format.Syntax syntax,
      Charset encoding,
      TextSource source,
      @Nullable Character given,
      @Nullable Integer skipped) {
    if (given != null && (given > '~' || given == '"' || given == '\n' || given == '\r')) {
      throw new KithException(
          "The delimiter must be an ASCII character other than a quote or a line break.");
    }
    List<CsvSample> readings = new ArrayList<>();
    List<KithException> refusals = new ArrayList<>();
    for (char delimiter : (given == null ? DELIMITERS : given.toString()).toCharArray()) {
      var format =
          new Format(syntax, delimiter, encoding, Objects.requireNonNullElse(skipped, 0), source);
      try {
        List<Row> rows = new DelimitedFile(file, format).preview(SAMPLE_ROWS);
        if (rows.isEmpty()) {
          throw new Line(file, 1).error("the file is empty", "Give it at least a header");
        }
        readings.add(new CsvSample(format, rows, skipped == null ? findHeader(rows) : 0));
      } catch (KithException refusal) {
        refusals.add(refusal);
      }
    }
    return readings.stream()
        .max(
            comparingLong(CsvSample::fittingRows)
                .thenComparingInt(sample -> sample.header().cells().size()))
        .orElseThrow(refusals::getFirst);
  }

  /** The same file as words between blanks, if it is an edge list that no delimiter splits. */
  CsvSample orWords(Path file) {
    if (fittingRows() == rows.size()) {
      return this;
    }
    var asWords = new Format(Format.Syntax.WORDS, ' ', format.encoding(), format.skippedLines());
    List<Row> lines = new DelimitedFile(file, asWords).preview(SAMPLE_ROWS);
    if (lines.isEmpty()) {
      return this;
    }
    var words = new CsvSample(asWords, lines, 0);
    boolean arePairs =
        lines.stream()
            .allMatch(
                row ->
                    row.cells().size() == 2
                        && row.cells().stream()
                            .allMatch(cell -> Numbers.plain(cell) != Numbers.NONE));
    return arePairs || (fittingRows() == 0 && words.fittingRows() == lines.size()) ? words : this;
  }

  /** The first row that is no comment, or else the last. */
  Row firstBelowComments() {
    return rows.stream()
        .filter(row -> !COMMENT.matcher(row.cells().getFirst()).matches())
        .findFirst()
        .orElse(rows.getLast());
  }

  /** Whether the first column has row numbers and no name, as a data frame saves its index. */
  boolean hasIndex() {
    return header().cells().getFirst().isEmpty()
        && rows.stream().skip(headerRow + 1L).anyMatch(row -> isFigure(row, 0));
  }

  /**
   * Whether that column may hold the ids, since it skips numbers and the next has no key's name.
   */
  boolean mayHaveIdsAsIndex() {
    List<Row> data = rows.subList(headerRow + 1, rows.size());
    long first = Numbers.plain(data.getFirst().cells().getFirst());
    boolean counts =
        (first == 0 || first == 1)
            && IntStream.range(0, data.size())
                .allMatch(i -> Numbers.plain(data.get(i).cells().getFirst()) == first + i);
    return !counts
        && header().cells().stream()
            .skip(1)
            .limit(1)
            .noneMatch(name -> USUAL_NAME.matcher(ColumnNames.words(name)).matches());
  }

  Row header() {
    return rows.get(headerRow);
  }

  boolean hasTitle() {
    return headerRow > 0;
  }

  /** Whether the title's last line could name columns, while the header could be a row. */
  boolean mayHaveNarrowHeader() {
    if (!hasTitle()
        || !rows.get(headerRow - 1).cells().stream().allMatch(NAME.asMatchPredicate())) {
      return false;
    }
    List<String> names = header().cells();
    return IntStream.range(0, names.size())
        .noneMatch(
            column ->
                USUAL_NAME.matcher(ColumnNames.words(names.get(column))).matches()
                    || (!isFigure(header(), column)
                        && rows.stream()
                            .skip(headerRow + 1L)
                            .anyMatch(row -> isFigure(row, column))));
  }

  private static boolean isFigure(Row row, int column) {
    return column < row.cells().size() && FIGURE.matcher(row.cells().get(column)).matches();
  }

  private long fittingRows() {
    int width = header().cells().size();
    return width == 1 ? 0 : rows.stream().filter(row -> row.cells().size() == width).count();
  }

  /**
   * The first row that names as many columns as most rows use. Anything may stand above it if a
   * blank line does, and otherwise only titles and comments.
   */
  private static int findHeader(List<Row> rows) {
    int usual =
        rows.stream()
            .map(CsvSample::usedWidth)
            .sorted(comparingInt(width -> width))
            .toList()
            .get(rows.size() / 2);
    int full = 0;
    while (full < rows.size() && filled(rows.get(full)) < usual) {
      full++;
    }
    if (full == 0 || full == rows.size()) {
      return 0;
    }
    if (rows.get(full).line() > rows.get(full - 1).lastLine() + 1) {
      return full;
    }
    int header = 0;
    while (header < full && isTitle(rows.get(header))) {
      header++;
    }
    return header;
  }

  private static boolean isTitle(Row row) {
    String first = row.cells().getFirst();
    return usedWidth(row) == 1 || first.startsWith("#") || first.startsWith("sep=");
  }

  private static long filled(Row row) {
    // A data frame leaves its first column without a name.
    return 1 + row.cells().stream().skip(1).filter(cell -> !cell.isEmpty()).count();
  }

  private static int usedWidth(Row row) {
    int width = row.cells().size();
    while (width > 1 && row.cells().get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
