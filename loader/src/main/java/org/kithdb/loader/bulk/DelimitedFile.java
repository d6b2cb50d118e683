package org.kithdb.loader.bulk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.kithdb.error.KithException;
import org.kithdb.loader.InputFiles;
import org.kithdb.loader.Progress;

/**
 * One reading of a file of UTF-8 text: a header, then a row to a line, with no quoting.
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
final class DelimitedFile {
  /** What becomes of a file's rows. */
  interface Sink {
    /** Takes the batches one at a time and in order, and returns the work that needs no order. */
    Runnable admit(Batch batch);
  }

  private final Path file;
  private final char separator;
  private List<String> header = List.of();
  private Line headerLine;
  private long nextLine = 1;

  DelimitedFile(Path file, char separator) {
    this.file = file;
    this.separator = separator;
    this.headerLine = new Line(file, 1);
  }

  /** Reads no further than the chunk that holds the header. */
  List<String> readHeader() {
    try (InputStream in = InputFiles.text(file, Progress.NONE)) {
      var chunks = new Chunks(in);
      var records = new Records(separator);
      for (ByteBuffer chunk; header.isEmpty() && (chunk = chunks.next()) != null; ) {
        records.parse(chunk);
        takeHeader(records);
        nextLine += records.lineBreaks();
      }
      return header;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Reads every row, if the header is as expected. Each worker has its own {@code records}. */
  void read(
      List<String> expected,
      Sink sink,
      Workers workers,
      Supplier<Records> records,
      Progress progress) {
    try (InputStream in = InputFiles.text(file, progress)) {
      try {
        submitChunks(new Chunks(in), expected, sink, workers, records);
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
    checkHeader(expected);
  }

  private void submitChunks(
      Chunks chunks, List<String> expected, Sink sink, Workers workers, Supplier<Records> parsers)
      throws IOException {
    CompletableFuture<Boolean> last = CompletableFuture.completedFuture(true);
    try {
      for (ByteBuffer next; (next = chunks.next()) != null; ) {
        ByteBuffer chunk = next;
        CompletableFuture<Boolean> before = last;
        var admitted = new CompletableFuture<Boolean>();
        workers.submit(
            () -> {
              try {
                Records records = parsers.get();
                records.parse(chunk);
                if (before.join()) {
                  Runnable store = admit(records, expected, sink);
                  admitted.complete(true);
                  store.run();
                }
              } finally {
                admitted.complete(false);
              }
            });
        last = admitted;
      }
    } finally {
      // Leaves the line number at the place where reading stopped.
      last.join();
    }
    workers.awaitAll();
  }

  private Runnable admit(Records records, List<String> expected, Sink sink) {
    boolean hasHeader = takeHeader(records);
    if (records.isMalformed()) {
      throw notUtf8(records);
    }
    if (hasHeader) {
      checkHeader(expected);
    }
    var batch = new Batch(file, nextLine, header, records, hasHeader ? 1 : 0);
    nextLine += records.lineBreaks();
    return batch.size() == 0 ? () -> {} : sink.admit(batch);
  }

  private boolean takeHeader(Records records) {
    if (!header.isEmpty() || records.count() == 0) {
      return false;
    }
    if (records.isMalformed() && records.count() == 1) {
      throw notUtf8(records);
    }
    header = IntStream.range(0, records.width(0)).mapToObj(i -> records.text(i).strip()).toList();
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
              + separator);
    }
  }

  private String quoted(List<String> cells) {
    return Line.quote(String.join(String.valueOf(separator), cells));
  }

  private KithException notUtf8(Records records) {
    int record = records.count() - 1;
    int column = records.width(record) - 1;
    var line = new Line(file, nextLine + records.line(record));
    String cause = "this is not UTF-8 text";
    String remedy = "Save the file as UTF-8";
    return column < header.size()
        ? line.error(column, header.get(column), cause, remedy)
        : line.error("%s (column %s)".formatted(cause, column + 1), remedy);
  }

  private KithException unreadable(IOException e) {
    var line = new Line(file, nextLine);
    return switch (e) {
      case Chunks.LongLineException _ ->
          line.error(
              "this line is longer than %s MiB".formatted(Chunks.LONGEST_LINE >> 20),
              "Check that the file is text with a row to a line");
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
