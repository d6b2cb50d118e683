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
  private static final int LONGEST_ROW = 64 << 20;

  /** A row's text, with no line break at its end. */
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
        rowBytes += Math.max(0, bytes);
        if (rowBytes > LONGEST_ROW) {
          throw new Line(file, nextLine)
              .error(
                  "a row at or after this line is longer than %s MiB".formatted(LONGEST_ROW >> 20),
                  "Check the file");
        }
      }
    };
  }

  final void startRow() {
    rowBytes = 0;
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
      String text =
          "\n".repeat(Math.clamp(row.line() - nextLine, 0, LONGEST_ROW)) + row.text() + "\n";
      nextLine += text.lines().count();
      pending = new ByteArrayInputStream(text.getBytes(UTF_8));
    }
    return true;
  }
}
