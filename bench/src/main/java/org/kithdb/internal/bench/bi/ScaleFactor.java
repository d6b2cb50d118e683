package org.kithdb.internal.bench.bi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.snb.data.DataSet;

/** Finds a data set's scale factor, which LDBC's files do not hold. */
public final class ScaleFactor {
  private static final String NUMBER = "(\\d+(?:\\.\\d+)?)";
  private static final Pattern IN_MARKER = Pattern.compile("(?m)^scale=" + NUMBER);
  private static final Pattern IN_PATH = Pattern.compile("\\bsf" + NUMBER + "\\b");

  private ScaleFactor() {}

  /** What Kith's generator noted, or else the last name like {@code sf10} in the path, or null. */
  public static @Nullable Double of(DataSet data) {
    Path graph = data.graph().toAbsolutePath();
    String name = DataSet.GENERATED_MARKER;
    for (Path marker : List.of(graph.resolve(name), graph.resolveSibling(name))) {
      if (Files.isRegularFile(marker)) {
        try {
          return last(IN_MARKER, Files.readString(marker));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return last(IN_PATH, graph.toString());
  }

  private static @Nullable Double last(Pattern pattern, String text) {
    List<String> found = pattern.matcher(text).results().map(match -> match.group(1)).toList();
    return found.isEmpty() ? null : Double.valueOf(found.getLast());
  }
}
