package org.kithdb.internal.bench.workload;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.loader.InputFiles;

/** The lines of a file, plain or compressed, with errors that name the file and the line. */
public final class LineReader implements AutoCloseable {
  private final Path file;
  private final String remedy;
  private final BufferedReader lines;
  private long line;

  /** Opens a file. Each error for a line that cannot be parsed ends with {@code remedy}. */
  public LineReader(Path file, String remedy) {
    this.file = file;
    this.remedy = remedy;
    try {
      lines = InputFiles.lines(file);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /**
   * Parses the next line that is not blank, or returns null at the end. The parser refuses a line
   * with an {@link IllegalArgumentException} that says why.
   */
  public <T> @Nullable T next(Function<String, T> parser) {
    try {
      for (String text = lines.readLine(); text != null; text = lines.readLine()) {
        line++;
        if (!text.isBlank()) {
          return parser.apply(text);
        }
      }
      return null;
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()), remedy);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** The number of the last line read, from 1. */
  public long line() {
    return line;
  }

  /** An error at the last line read. */
  public KithException error(String cause, String remedy) {
    return new KithException("%s:%s: %s. %s".formatted(file, Math.max(1, line), cause, remedy));
  }

  @Override
  public void close() {
    try {
      lines.close();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  static KithException unreadable(Path file, IOException e) {
    String why =
        switch (e) {
          case NoSuchFileException _ -> "no such file. Check its name.";
          case CharacterCodingException _ -> "the text is not UTF-8. Save it as UTF-8.";
          default ->
              "cannot read it (%s). Check that it is a whole, readable file."
                  .formatted(e.getMessage());
        };
    return new StorageException(file + ": " + why, e);
  }
}
