package org.kithdb.internal.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Reads and writes the files of tests. */
public final class TestFiles {
  private TestFiles() {}

  /** Writes text, compressed as the file's extension says. */
  public static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      try (OutputStream out = compressing(file)) {
        out.write(text.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every line of a file, split into cells. */
  public static List<List<String>> cells(Path file) {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.map(line -> List.of(line.split("\\|", -1))).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of every file under a folder, by relative path. */
  public static Map<Path, String> contents(Path folder) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(folder.relativize(file), Files.readString(file));
      }
    }
    return contents;
  }

  private static OutputStream compressing(Path file) throws IOException {
    OutputStream out = Files.newOutputStream(file);
    if (file.toString().endsWith(".gz")) {
      return new GZIPOutputStream(out);
    }
    return file.toString().endsWith(".zst") ? new ZstdOutputStream(out).setChecksum(true) : out;
  }
}
