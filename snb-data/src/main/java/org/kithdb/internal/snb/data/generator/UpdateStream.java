package org.kithdb.internal.snb.data.generator;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/**
 * Takes updates in any order and writes them in order of time. They wait in a file for each slice
 * of time, so that only one slice is ever in memory.
 */
final class UpdateStream {
  private static final int BUFFER_CHARS = 1 << 14;

  private final Path file;
  private final List<StringBuilder> buffers;
  private final LongSummaryStatistics times = new LongSummaryStatistics();

  UpdateStream(Path file, int slices) {
    this.file = file;
    this.buffers = Stream.generate(StringBuilder::new).limit(slices).toList();
  }

  LongSummaryStatistics times() {
    return times;
  }

  void add(long time, long dependencyTime, int type, Object... fields) {
    times.accept(time);
    long span = Timeline.END - Timeline.FIRST_UPDATE;
    int slice = (int) ((time - Timeline.FIRST_UPDATE) * buffers.size() / span);
    StringBuilder buffer = buffers.get(slice);
    buffer.append(time).append('|').append(dependencyTime).append('|').append(type).append('|');
    TextFile.format(buffer, fields);
    if (buffer.length() >= BUFFER_CHARS) {
      spill(slice);
    }
  }

  void write() throws IOException {
    try (var out = new TextFile(file)) {
      for (int slice = 0; slice < buffers.size(); slice++) {
        spill(slice);
        // Every time has 13 digits, so the order of the text is the order of time.
        Files.readAllLines(sliceFile(slice)).stream().sorted().forEach(out::row);
        Files.delete(sliceFile(slice));
      }
    }
  }

  private void spill(int slice) {
    try {
      Files.writeString(sliceFile(slice), buffers.get(slice), CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffers.get(slice).setLength(0);
  }

  private Path sliceFile(int slice) {
    return file.resolveSibling(file.getFileName() + ".unsorted-" + slice);
  }
}
