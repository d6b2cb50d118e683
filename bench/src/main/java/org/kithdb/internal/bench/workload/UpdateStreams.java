package org.kithdb.internal.bench.workload;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Properties;
import java.util.function.BiPredicate;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.snb.data.DataSet;

/**
 * A data set's updates, split anew into streams that can run side by side.
 *
 * <p>A stream has one update in flight, so the number of streams bounds how many commits can share
 * a sync. Splitting needs the database that the updates apply to, before any of them has been.
 */
public final class UpdateStreams {
  /** The most streams that updates can be split into. */
  public static final int MOST_STREAMS = 8192;

  private static final String PROPERTIES = "updateStream.properties";
  private static final String INTERLEAVE = "ldbc.snb.interactive.update_interleave";

  /** What an event takes on the heap beyond the length of its line, roughly. */
  private static final int EVENT_BYTES = 80;

  private static final int LOOK_AHEAD = 2048;

  /**
   * The earliest updates, by time.
   *
   * @param updates at least one
   * @param complete whether they are all that the files hold
   */
  public record Prefix(List<Update> updates, boolean complete) {}

  private final DataSet data;
  private final List<Path> files = new ArrayList<>();
  private final Path properties;

  private UpdateStreams(DataSet data) {
    this.data = data;
    files.addAll(data.personStreams());
    files.addAll(data.forumStreams());
    if (files.isEmpty()) {
      throw missing("updateStream_<i>_<j>_forum.csv");
    }
    properties = data.streamProperties().orElseThrow(() -> missing(PROPERTIES));
  }

  /** Finds a data set's streams and their properties, or says which is missing. */
  public static UpdateStreams of(DataSet data) {
    return new UpdateStreams(data);
  }

  /** The mean gap between updates, in simulated milliseconds, as the streams' maker gave it. */
  public long interleave() {
    var values = new Properties();
    try (BufferedReader text = InputFiles.lines(properties)) {
      values.load(text);
    } catch (IOException e) {
      throw LineReader.unreadable(properties, e);
    } catch (IllegalArgumentException e) {
      throw new KithException(
          "%s: %s Write a backslash as two.".formatted(properties, e.getMessage()), e);
    }
    String value = values.getProperty(INTERLEAVE, "").strip();
    if (!value.matches("[1-9]\\d{0,11}")) {
      throw new KithException(
          "%s: %s is \"%s\". Set it to the mean milliseconds between updates."
              .formatted(properties, INTERLEAVE, value));
    }
    return Long.parseLong(value);
  }

  /** Refuses a database that has had these updates already. */
  public void requireFresh(Target target) {
    var freshness = new Freshness(target);
    try (var merged = new MergedStreams()) {
      files.forEach(merged::add);
      StreamLine line = merged.next();
      while (line != null && freshness.check(line.parameters())) {
        line = merged.next();
      }
    }
  }

  /** Parses and splits the updates, stopping when they take about {@code heapBytes}. */
  public Prefix read(Target loaded, int streams, long heapBytes) {
    List<Update> updates = new ArrayList<>();
    long[] room = {heapBytes};
    boolean complete =
        split(
            loaded,
            streams,
            (line, stream) -> {
              updates.add(
                  new Update(
                      line.time(),
                      line.dependencyTime(),
                      line.operation(),
                      line.parameters(),
                      stream));
              room[0] -= EVENT_BYTES + line.text().length();
              return room[0] > 0;
            });
    return new Prefix(updates, complete);
  }

  /**
   * Writes the official driver's {@code updates_dir} into an empty or absent folder: up to {@code
   * streams} forum files, one person file and the properties, all uncompressed.
   */
  public void write(Target loaded, int streams, Path folder) {
    try (var out = new StreamFiles(folder);
        InputStream expanded = InputFiles.open(properties)) {
      split(
          loaded,
          streams,
          (line, stream) -> {
            out.append(stream, line.text());
            return true;
          });
      Files.copy(expanded, folder.resolve(PROPERTIES));
    } catch (IOException e) {
      throw StreamFiles.unwritable(folder, e);
    }
  }

  /** Hands over each event with its stream while {@code sink} wants more. True if none is left. */
  private boolean split(Target loaded, int streams, BiPredicate<StreamLine, Integer> sink) {
    if (streams < 1 || streams > MOST_STREAMS) {
      throw new KithException(
          "The number of streams is %s. Give 1 to %s.".formatted(streams, MOST_STREAMS));
    }
    var split = new StreamSplit(loaded, streams);
    try (var merged = new MergedStreams();
        var scout = new MergedStreams()) {
      files.forEach(merged::add);
      if (loaded.readsInFlight() > 1) {
        files.forEach(scout::add);
        lookAhead(scout, LOOK_AHEAD, split);
      }
      StreamLine line = merged.next();
      if (line == null) {
        throw missing("event in the update streams");
      }
      try {
        while (line != null && sink.test(line, split.assign(line.parameters()))) {
          lookAhead(scout, 1, split);
          line = merged.next();
        }
      } catch (NoSuchElementException e) {
        throw merged.error(
            String.valueOf(e.getMessage()), "Use the streams that were made with this graph.");
      }
      return merged.next() == null;
    }
  }

  private static void lookAhead(MergedStreams scout, int events, StreamSplit split) {
    for (int i = 0; i < events; i++) {
      StreamLine line = scout.next();
      if (line != null) {
        split.expect(line.parameters());
      }
    }
  }

  private KithException missing(String what) {
    return new KithException(
        "%s: there is no %s. Unpack this graph's update streams beside it."
            .formatted(data.graph(), what));
  }
}
