package org.kithdb.internal.loader.transcode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;

/** Rows as UTF-8 text. Each stands on the line that it has in its file, or else on the next one. */
abstract class RowStream extends InputStream {
  /** A row is held several times over, and a few bytes of a compressed file can make a long one. */
  private static final int LONGEST_ROW =
      Math.clamp(Runtime.getRuntime().maxMemory() / 32, 1 << 20, 64 << 20);

  private static final int MOST_SKIPPED_LINES = 8 << 20;

  /** A row's text, with no line break. */
  record Row(long line, String text) {}

  final Path file;
  private ByteArrayInputStream pending = new ByteArrayInputStream(new byte[0]);
  private long nextLine = 1;
  private long rowBytes;

  RowStream(Path file) {
    this.file = file;
  }

  /** The next row, or null from the end on. */
  abstract @Nullable Row next() throws IOException;

  /** A source that may give only so much between two calls of {@link #startRow}. */
  final InputStream bounded(InputStream source) {
    return new ProxyInputStream(source) {
      @Override
      protected void afterRead(int bytes) {
        lengthenRow(Math.max(0, bytes));
      }
    };
  }

  final void startRow() {
    rowBytes = 0;
  }

  final void lengthenRow(long bytes) {
    rowBytes += bytes;
    if (rowBytes > LONGEST_ROW) {
      throw new Line(file, nextLine)
          .error(
              "a row at or after this line is longer than %s MiB".formatted(LONGEST_ROW >> 20),
              "Check the file. A row may take a 32nd of Java's heap, up to 64 MiB");
    }
  }

  @Override
  public final int read() throws IOException {
    return fill() ? pending.read() : -1;
  }

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    return fill() ? pending.read(into, offset, length) : -1;
  }

  private boolean fill() throws IOException {
    if (pending.available() == 0) {
      Row row = next();
      if (row == null) {
        return false;
      }
      int skipped = Math.clamp(row.line() - nextLine, 0, MOST_SKIPPED_LINES);
      String text = "\n".repeat(skipped) + row.text() + "\n";
      nextLine += skipped + 1;
      pending = new ByteArrayInputStream(text.getBytes(UTF_8));
    }
    return true;
  }
}
