package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/** Ends the import at the first bad row, or writes each to a file under a line that says why. */
final class BadRows implements Closeable {
  private static final Pattern REASON = Pattern.compile("# .*:\\d+: .*");

  private final @Nullable Path file;
  private @Nullable Writer out;
  private long count;

  /** Rows are added to the file, which may hold those of earlier imports but nothing else. */
  BadRows(@Nullable Path file) throws IOException {
    this.file = file;
    if (file != null && Files.isRegularFile(file)) {
      try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
        if (!lines.limit(1).allMatch(REASON.asMatchPredicate())) {
          throw new KithException(
              file + " holds something else. Write the bad rows to another file.");
        }
      }
    }
  }

  /** A fault's message on one line, for a user who already skips bad rows. */
  static String reason(KithException fault) {
    return String.valueOf(fault.getMessage())
        .replace(", or use --skip-bad-rows", "")
        .replaceAll("\\R", " ");
  }

  boolean areSkipped() {
    return file != null;
  }

  long count() {
    return count;
  }

  void take(CheckedBatch rows) {
    for (Map.Entry<Integer, KithException> fault : rows.faults().entrySet()) {
      if (file == null) {
        throw fault.getValue();
      }
      count++;
      String why = reason(fault.getValue());
      try {
        if (out == null) {
          out = Files.newBufferedWriter(file, CREATE, APPEND);
        }
        out.write("# " + why + "\n" + String.join("\n", rows.batch.source(fault.getKey())) + "\n");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Makes sure, before a commit, that no skipped row goes unrecorded. */
  void flush() {
    try {
      if (out != null) {
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
