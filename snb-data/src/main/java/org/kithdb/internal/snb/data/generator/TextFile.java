package org.kithdb.internal.snb.data.generator;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file in SNB's format: cells between {@code |}, list items between {@code ;}, no quoting. */
final class TextFile implements Closeable {
  private static final int BUFFER_CHARS = 1 << 15;

  private final Writer out;
  private final StringBuilder buffer = new StringBuilder();

  TextFile(Path file) {
    try {
      Files.createDirectories(file.resolveSibling(""));
      out = Files.newBufferedWriter(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void write(Path file, String text) {
    try (var out = new TextFile(file)) {
      out.buffer.append(text);
    }
  }

  /** Appends cells and the end of their line. */
  static void format(StringBuilder line, Object... cells) {
    for (Object cell : cells) {
      switch (cell) {
        case Long number -> line.append(number.longValue());
        case Integer number -> line.append(number.intValue());
        case List<?> items -> {
          for (int i = 0; i < items.size(); i++) {
            line.append(i == 0 ? "" : ";").append(items.get(i));
          }
        }
        default -> line.append(cell);
      }
      line.append('|');
    }
    line.setCharAt(line.length() - 1, '\n');
  }

  void row(Object... cells) {
    format(buffer, cells);
    if (buffer.length() >= BUFFER_CHARS) {
      try {
        out.append(buffer);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      buffer.setLength(0);
    }
  }

  @Override
  public void close() {
    try (out) {
      out.append(buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
