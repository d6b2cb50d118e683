package org.kithdb.internal.bench.workload;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.kithdb.error.StorageException;

/** Stream files for the official driver. It starts a thread for each, so none is left empty. */
final class StreamFiles implements AutoCloseable {
  private final Path folder;
  private final Map<Integer, Writer> writers = new HashMap<>();

  StreamFiles(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  void append(int stream, String line) {
    try {
      Writer writer = writers.get(stream);
      if (writer == null) {
        writer = Files.newBufferedWriter(folder.resolve(name(stream)), CREATE_NEW);
        writers.put(stream, writer);
      }
      writer.append(line).append('\n');
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writers.values().toArray(Writer[]::new));
  }

  static StorageException unwritable(Path folder, IOException e) {
    return new StorageException(
        "%s: cannot write the update streams (%s). Give an empty folder on a disk with room."
            .formatted(folder, e.getMessage()),
        e);
  }

  private static String name(int stream) {
    return stream == Update.PERSON_STREAM
        ? "updateStream_0_0_person.csv"
        : "updateStream_" + (stream - 1) + "_0_forum.csv";
  }
}
