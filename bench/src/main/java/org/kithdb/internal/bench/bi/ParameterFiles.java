package org.kithdb.internal.bench.bi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.workload.LineReader;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.snb.data.DataSet;

/** The rows of each variant's {@code bi-<variant>.csv}, whose header gives {@code name:TYPE}. */
final class ParameterFiles {
  private final Map<Variant, List<Request>> byVariant = new LinkedHashMap<>();

  ParameterFiles(DataSet data) {
    Path folder =
        data.parameters()
            .orElseThrow(
                () ->
                    new KithException(
                        "%s has no parameters. Put the bi-*.csv files in DATA/parameters."
                            .formatted(data.graph())));
    for (Variant variant : Variant.ALL) {
      Path file = folder.resolve("bi-%s.csv".formatted(variant.name()));
      byVariant.put(variant, read(variant, InputFiles.find(file).orElse(file)));
    }
    if (byVariant.values().stream().allMatch(List::isEmpty)) {
      throw new KithException(folder + ": the files hold no rows. Generate the parameters again.");
    }
  }

  /**
   * The reads of a batch, counted from 0. Each goes on where the last stopped, wrapping round even
   * within a batch, so that the answers line up with those of LDBC's implementations.
   */
  List<Request> ofBatch(int batch, int rows) {
    List<Request> requests = new ArrayList<>();
    for (List<Request> all : byVariant.values()) {
      int count = all.isEmpty() ? 0 : rows;
      IntStream.range(0, count)
          .forEach(i -> requests.add(all.get(Math.floorMod((long) batch * count + i, all.size()))));
    }
    return requests;
  }

  /** The names of the variants with fewer rows than this. */
  List<String> shorterThan(int rows) {
    return byVariant.entrySet().stream()
        .filter(file -> file.getValue().size() < rows)
        .map(file -> file.getKey().name())
        .toList();
  }

  private static List<Request> read(Variant variant, Path file) {
    List<Request> requests = new ArrayList<>();
    try (var lines = new LineReader(file, "Correct the file.")) {
      String[] names = lines.next(header -> header.replaceAll(":[^|]*", "").split("\\|", -1));
      Request next;
      while (names != null && (next = lines.next(row -> parse(variant, names, row))) != null) {
        requests.add(next);
      }
    }
    return requests;
  }

  private static Request parse(Variant variant, String[] names, String row) {
    String[] cells = row.split("\\|", -1);
    if (cells.length != names.length) {
      throw new IllegalArgumentException(
          "expected %s cells but found %s".formatted(names.length, cells.length));
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int i = 0; i < names.length; i++) {
      parameters.put(names[i], cells[i]);
    }
    var request = new Request(variant, parameters);
    try {
      request.check();
    } catch (BindingException e) {
      throw new IllegalArgumentException(String.valueOf(e.getMessage()).replaceAll("\\.$", ""), e);
    }
    return request;
  }
}
