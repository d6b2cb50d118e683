package org.kithdb.loader.importer;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/** Ends the import at the first bad row, or writes each to a file under a line that says why. */
final class BadRows implements Closeable {
  private final @Nullable Writer out;
  private long count;

  BadRows(@Nullable Path file, List<Part> inputs) throws IOException {
    for (Part input : inputs) {
      if (file != null && Files.exists(file) && Files.isSameFile(file, input.file)) {
        throw new KithException(file + " is being imported. Write the bad rows to another file.");
      }
    }
    out = file == null ? null : Files.newBufferedWriter(file);
  }

  boolean areSkipped() {
    return out != null;
  }

  long count() {
    return count;
  }

  void take(Rows rows) {
    for (Map.Entry<Integer, KithException> fault : rows.faults().entrySet()) {
      if (out == null) {
        throw fault.getValue();
      }
      count++;
      String why =
          String.valueOf(fault.getValue().getMessage())
              .replace(", or use --skip-bad-rows", "")
              .replaceAll("\\R", " ");
      try {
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
