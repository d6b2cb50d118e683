package org.kithdb.internal.loader.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.graph.CsvFiles;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.loader.Progress;

/**
 * One reading of a file of rows.
 *
 * <p>The calling thread cuts the file into chunks, and a worker takes each through three steps.
 * Only the short second step waits for the chunk before, which is what gives lines their numbers
 * and keeps rows in the file's order:
 *
 * <pre>
 * chunk 1   parse ---- admit  store ----------
 * chunk 2    parse ---      admit  store ----------
 * </pre>
 */
public final class DelimitedFile {
  private static final int PREVIEW_BYTES = 4 << 10;

  /** What becomes of a file's rows. */
  public interface Sink {
    /** Takes the batches one at a time and in order, and returns the work that needs no order. */
    Runnable admit(RowBatch batch);
  }

  /**
   * A row near the top of a file.
   *
   * @param line where it starts, counted from 1
   * @param lastLine where it ends
   * @param cells its cells or, for JSON, the names of all members so far
   */
  public record Row(int line, int lastLine, List<String> cells) {}

  private final Path file;
  private final Format format;
  private List<String> header = List.of();
  private Line headerLine;
  private long nextLine;

  /** Prepares one reading. */
  public DelimitedFile(Path file, Format format) {
    this.file = file;
    this.format = format;
    this.nextLine = 1L + format.skippedLines();
    this.headerLine = new Line(file, nextLine);
  }

  /** Reads up to {@code count} rows. A fault after the first row only cuts the result short. */
  public List<Row> preview(int count) {
    List<Row> rows = new ArrayList<>();
    try (InputStream in = open(Progress.NONE)) {
      var chunks = new Chunks(in, format, PREVIEW_BYTES);
      var records = new Records();
      for (ByteBuffer chunk; rows.size() < count && (chunk = chunks.next()) != null; ) {
        records.parse(chunk, format, header);
        header = records.members();
        int sound = records.count() - (records.isMalformed() ? 1 : 0);
        for (int record = 0; record < sound && rows.size() < count; record++) {
          int line = Math.toIntExact(nextLine + records.line(record));
          List<String> cells = isJson() ? header : cells(records, record);
          rows.add(new Row(line, line + records.lineBreaksIn(record), cells));
        }
        if (records.isMalformed()) {
          if (rows.isEmpty()) {
            throw notUtf8(records);
          }
          break;
        }
        nextLine += records.lineBreaks();
      }
    } catch (IOException e) {
      if (rows.isEmpty()) {
        throw unreadable(e);
      }
    }
    return rows;
  }

  /** Reads rows one at a time on the calling thread, with their cells as they stand. */
  public CsvFiles.Cursor cursor() {
    try {
      return new Cursor(open(Progress.NONE));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private final class Cursor implements CsvFiles.Cursor {
    private static final int CHUNK_BYTES = 64 << 10;

    private final InputStream in;
    private final Chunks chunks;
    private final Records records = new Records();
    private int record = -1;

    Cursor(InputStream in) {
      this.in = in;
      chunks = new Chunks(in, format, CHUNK_BYTES);
    }

    @Override
    public @Nullable List<@Nullable String> next() {
      for (record++; record >= records.count(); record = 0) {
        if (!parseChunk()) {
          return null;
        }
      }
      @Nullable String[] cells = new String[records.width(record)];
      for (int i = 0, cell = records.firstCell(record); i < cells.length; i++, cell++) {
        String text = records.text(cell);
        cells[i] = text.isEmpty() && records.form(cell) == Cell.Form.PLAIN ? null : text;
      }
      return Arrays.asList(cells);
    }

    private boolean parseChunk() {
      nextLine += records.lineBreaks();
      try {
        ByteBuffer chunk = chunks.next();
        if (chunk == null) {
          return false;
        }
        records.parse(chunk, format, List.of());
      } catch (IOException e) {
        throw unreadable(e);
      }
      if (records.isMalformed()) {
        throw new Line(file, nextLine + records.line(records.count() - 1))
            .error("this is not UTF-8 text", "Save the file as UTF-8");
      }
      return true;
    }

    @Override
    public long line() {
      return nextLine + records.line(record);
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(in);
    }
  }

  /** Reads every row, whatever its width, of a file whose format skips any header. */
  public void readRows(List<String> names, Sink sink, Workers workers, Progress progress) {
    header = names;
    read(
        records -> admit(records, isJson() ? records.members() : names, 0, sink),
        workers,
        progress);
  }

  /** Reads every row, if the header is as expected and each row is as wide. */
  public void read(List<String> expected, Sink sink, Workers workers, Progress progress) {
    Sink checked = batch -> sink.admit(batch.requireWidths());
    read(
        records -> {
          boolean hasHeader = takeHeader(records);
          if (hasHeader && !records.isMalformed()) {
            checkHeader(expected);
          }
          return admit(records, header, hasHeader ? 1 : 0, checked);
        },
        workers,
        progress);
    checkHeader(expected);
  }

  private void read(Function<Records, Runnable> admit, Workers workers, Progress progress) {
    try (InputStream in = open(progress)) {
      try {
        submitChunks(new Chunks(in, format, Chunks.SIZE), admit, workers);
      } catch (KithException badRow) {
        // Damaged compressed data expands to bad rows before it fails its checksum.
        if (!InputFiles.plainName(file).equals(file)) {
          in.transferTo(OutputStream.nullOutputStream());
        }
        throw badRow;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private void submitChunks(Chunks chunks, Function<Records, Runnable> admit, Workers workers)
      throws IOException {
    List<String> members = header;
    Turn last = Turn.start();
    try {
      for (ByteBuffer next; (next = chunks.next()) != null; ) {
        ByteBuffer chunk = next;
        Turn turn = last.next();
        workers.submit(
            () ->
                turn.run(
                    () -> {
                      Records records = workers.records();
                      records.parse(chunk, format, members);
                      return () -> admit.apply(records);
                    }));
        last = turn;
      }
    } catch (RowEnds.QuoteException e) {
      // A fault in an earlier row comes first.
      workers.awaitAll();
      throw e;
    } finally {
      // Leaves the line number at the place where reading stopped.
      last.await();
    }
    workers.awaitAll();
  }

  private Runnable admit(Records records, List<String> names, int firstRecord, Sink sink) {
    if (records.isMalformed()) {
      throw notUtf8(records);
    }
    var batch = new RowBatch(file, nextLine, names, records, firstRecord);
    nextLine += records.lineBreaks();
    return batch.size() == 0 ? () -> {} : sink.admit(batch);
  }

  /** The file as UTF-8, from the first line that is read. */
  private InputStream open(Progress progress) throws IOException {
    InputStream text = format.source().open(file, progress);
    if (!format.encoding().equals(UTF_8)) {
      var decoded = new InputStreamReader(text, format.encoding().newDecoder());
      text = ReaderInputStream.builder().setReader(decoded).setCharset(UTF_8).get();
      text = InputFiles.withoutByteOrderMark(text);
    }
    var in = new PushbackInputStream(text);
    try {
      for (int lines = 0, b; lines < format.skippedLines() && (b = in.read()) >= 0; ) {
        lines += b == '\n' || b == '\r' ? 1 : 0;
        if (b == '\r' && (b = in.read()) >= 0 && b != '\n') {
          in.unread(b);
        }
      }
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private boolean isJson() {
    return format.syntax() == Format.Syntax.JSON_LINES;
  }

  private static List<String> cells(Records records, int record) {
    int first = records.firstCell(record);
    return IntStream.range(first, first + records.width(record))
        .mapToObj(
            i -> records.form(i) == Cell.Form.PLAIN ? records.text(i).strip() : records.text(i))
        .toList();
  }

  private boolean takeHeader(Records records) {
    if (!header.isEmpty() || records.count() == 0) {
      return false;
    }
    if (records.isMalformed() && records.count() == 1) {
      throw notUtf8(records);
    }
    header = cells(records, 0);
    headerLine = new Line(file, nextLine + records.line(0));
    return true;
  }

  private void checkHeader(List<String> expected) {
    int same = 0;
    while (same < Math.min(header.size(), expected.size())
        && header.get(same).equalsIgnoreCase(expected.get(same))) {
      same++;
    }
    if (same < Math.max(header.size(), expected.size())) {
      String found = header.isEmpty() ? "an empty file" : quoted(header);
      throw headerLine.error(
          "expected the header %s but found %s (column %s differs)"
              .formatted(quoted(expected), found, same + 1),
          "Start the file with that header, and put its columns in that order, separated by "
              + format.separator());
    }
  }

  private String quoted(List<String> cells) {
    return Line.quote(String.join(String.valueOf(format.separator()), cells));
  }

  private KithException notUtf8(Records records) {
    int record = records.count() - 1;
    int column = records.width(record) - 1;
    var line = new Line(file, nextLine + records.line(record));
    String cause = "this is not UTF-8 text";
    String remedy =
        format.syntax() == Format.Syntax.UNQUOTED || format.syntax() == Format.Syntax.SPARK
            ? "Save the file as UTF-8"
            : "Save the file as UTF-8, or name its encoding, such as --encoding windows-1252 or"
                + " --encoding UTF-16";
    if (isJson()) {
      return line.error(cause, remedy);
    }
    return column < header.size()
        ? line.error(column, header.get(column), cause, remedy)
        : line.error("%s (column %s)".formatted(cause, column + 1), remedy);
  }

  private KithException unreadable(IOException e) {
    var line = new Line(file, nextLine);
    return switch (e) {
      case RowEnds.QuoteException quote ->
          new Line(file, nextLine + quote.line)
              .error(
                  String.valueOf(quote.getMessage()),
                  "End the cell with a quote, and write each quote inside it twice");
      case Chunks.LongLineException _ ->
          line.error(
              "this line is longer than %s MiB".formatted(Chunks.LONGEST_LINE >> 20),
              "Check that the file is text with a row to a line");
      case CharacterCodingException _ ->
          line.error(
              "at or after this line, the text is not " + format.encoding(),
              "Name another --encoding");
      case FileSystemException _ ->
          line.error("cannot open this file (%s)".formatted(e), "Check its permissions");
      default ->
          line.error(
              "the file is damaged or cut short at or after this line (%s)"
                  .formatted(e.getMessage() == null ? "unexpected end" : e.getMessage()),
              "Copy or download it again");
    };
  }
}
