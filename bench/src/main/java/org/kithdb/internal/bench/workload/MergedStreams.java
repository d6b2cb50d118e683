package org.kithdb.internal.bench.workload;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.interactive.Operation;

/** Reads several stream files as one, by time. At equal times, new persons come first. */
final class MergedStreams implements AutoCloseable {
  private record Head(StreamLine line, LineReader file) {}

  private final List<LineReader> files = new ArrayList<>();
  private final PriorityQueue<Head> heads =
      new PriorityQueue<>(
          Comparator.comparingLong((Head head) -> head.line.time())
              .thenComparing(head -> head.line.operation() != Operation.INS1));
  private @Nullable Head current;

  /** Adds a file, before the first {@link #next}. */
  void add(Path path) {
    var file = new LineReader(path, "Use an update stream as Datagen wrote it.");
    files.add(file);
    advance(file, Long.MIN_VALUE);
  }

  /** The next event, or null after the last. */
  @Nullable StreamLine next() {
    if (current != null) {
      advance(current.file, current.line.time());
    }
    current = heads.poll();
    return current == null ? null : current.line;
  }

  /** An error that names the file and line of the event that {@link #next} just gave. */
  KithException error(String cause, String remedy) {
    return requireNonNull(current).file.error(cause, remedy);
  }

  private void advance(LineReader file, long previousTime) {
    StreamLine line = file.next(StreamLine::parse);
    if (line == null) {
      return;
    }
    if (line.time() < previousTime) {
      throw file.error("this event is earlier than the one before it", "Sort the file by time.");
    }
    heads.add(new Head(line, file));
  }

  @Override
  public void close() {
    files.forEach(LineReader::close);
  }
}
