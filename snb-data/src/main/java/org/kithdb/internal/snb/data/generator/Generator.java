package org.kithdb.internal.snb.data.generator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.loader.EmptyFolder;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.download.Workload;
import org.kithdb.loader.Progress;

/**
 * Writes a made-up data set in the shape of SNB Interactive's: a graph in the layout
 * CsvCompositeMergeForeign with dates in milliseconds, update streams, and substitution parameters
 * that all have answers. Or the same network in the shape of SNB BI's: an initial snapshot in the
 * layout composite-merged-fk, daily batches of inserts and deletes, and parameters.
 *
 * <p>Scale 1 has about the row counts of SNB's scale factor 1, and they grow in proportion. The
 * exception is below scale 0.1, where there are too few persons for as many friends and members.
 */
public final class Generator {
  /** The scales that it takes, for a message. */
  public static final String SCALES = "from 0.001 to 1000";

  private static final double SMALLEST_SCALE = 0.001;
  private static final double LARGEST_SCALE = 1000;

  private static final String INTERACTIVE_PARTS =
      """
      - `social_network/`: the graph (CsvCompositeMergeForeign, dates in epoch milliseconds) and
        the update streams.
      - `substitution_parameters/`: parameters for the 14 complex reads.
      """;
  private static final String BI_PARTS =
      """
      - `initial_snapshot/`: the graph up to 2012-11-29 (composite-merged-fk).
      - `inserts/` and `deletes/`: the daily batches, up to 2012-12-31.
      - `parameters/`: parameters for the 28 variants of the reads.
      """;

  private Generator() {}

  /** Whether a scale is one of the {@link #SCALES}. */
  public static boolean takes(double scale) {
    return scale >= SMALLEST_SCALE && scale <= LARGEST_SCALE;
  }

  /** Writes a data set for the Interactive workload. */
  public static void generate(Path data, double scale, long seed, Progress progress) {
    generate(data, Workload.INTERACTIVE, scale, seed, progress);
  }

  /**
   * Writes a data set. The same scale and seed give the same bytes. A failure leaves no files.
   *
   * @param data a folder that is absent or empty
   * @param scale from 0.001 to 1000; scale 1 takes about 1 GB
   */
  public static void generate(
      Path data, Workload workload, double scale, long seed, Progress progress) {
    if (!takes(scale)) {
      throw new LimitException("The scale must be " + SCALES + ", not " + scale + ".");
    }
    try {
      boolean existed = Files.exists(data);
      if (existed && !EmptyFolder.isAt(data)) {
        throw new KithException(data + " is not an empty folder. Choose a new or empty one.");
      }
      // Written out of sight, so that a killed run leaves nothing that passes for a data set.
      Path unfinished = Files.createDirectories(data.resolve("unfinished"));
      try {
        write(unfinished, workload, scale, seed, progress);
        for (String part : parts(workload)) {
          Files.move(unfinished.resolve(part), data.resolve(part));
        }
      } finally {
        PathUtils.deleteDirectory(unfinished);
        if (!existed && PathUtils.isEmptyDirectory(data)) {
          Files.delete(data);
        }
      }
    } catch (IOException e) {
      throw cannotWrite(data, e);
    } catch (UncheckedIOException e) {
      throw cannotWrite(data, e.getCause());
    }
  }

  private static void write(
      Path data, Workload workload, double scale, long seed, Progress progress) throws IOException {
    Path graph = data.resolve(parts(workload).getLast());
    var world = new World(scale);
    var population = new Population(world, scale, seed);
    progress.start("Generating", population.size() + 1L);
    try {
      world.write(graph.resolve("static"), workload);
      if (workload == Workload.BI) {
        var fates = new Fates(population);
        var census = new Census(world, population);
        try (var network = new BiWriter(data, fates)) {
          simulate(world, population, List.of(network, census), progress);
          network.finish();
        }
        new BiParameters(world, population, census, fates, data.resolve("parameters")).write();
      } else {
        var parameters = new Parameters(world, population);
        try (var network = new NetworkWriter(graph, scale)) {
          simulate(world, population, List.of(network, parameters), progress);
          network.finish();
        }
        parameters.write(data.resolve("substitution_parameters"));
      }
      progress.advance(1);
    } finally {
      progress.finish();
    }
    String plainScale = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    TextFile.write(
        graph.resolve(DataSet.GENERATED_MARKER),
        "# Made by Kith's generator. Not LDBC's data.\nscale=%s\nseed=%s\n"
            .formatted(plainScale, seed));
    TextFile.write(data.resolve("README.md"), readme(workload, plainScale, seed));
  }

  private static void simulate(
      World world, Population population, List<Events> listeners, Progress progress) {
    for (int index = 0; index < population.size(); index++) {
      Person person = population.person(index);
      Profile profile = population.profile(person);
      listeners.forEach(listener -> listener.person(person, profile));
      for (Tie friend : population.friendsMadeBy(person)) {
        listeners.forEach(listener -> listener.friendship(person, friend));
      }
    }
    var activity = new Activity(world, population, listeners);
    for (int index = 0; index < population.size(); index++) {
      activity.openForumsOf(population.person(index));
      progress.advance(1);
    }
  }

  /** What a data set's folder holds. The graph, by which it is recognised, comes last. */
  private static List<String> parts(Workload workload) {
    return switch (workload) {
      case INTERACTIVE -> List.of("README.md", "substitution_parameters", "social_network");
      case BI -> List.of("README.md", "parameters", "inserts", "deletes", "initial_snapshot");
    };
  }

  private static String readme(Workload workload, String scale, long seed) {
    boolean bi = workload == Workload.BI;
    return """
      # Generated data: not LDBC's

      Kith's generator made up this social network at scale %s with seed %s. It has the schema and
      the file formats of the LDBC Social Network Benchmark's %s workload, but it is not
      LDBC's data and did not come from LDBC's Datagen. Every person and message is invented.
      LDBC's validation files do not fit it, and figures measured on it are not LDBC results.

      %s"""
        .formatted(scale, seed, bi ? "BI" : "Interactive", bi ? BI_PARTS : INTERACTIVE_PARTS);
  }

  private static KithException cannotWrite(Path data, @Nullable IOException cause) {
    return new KithException(
        "%s: cannot write the data set (%s). Check the permissions and the free space."
            .formatted(data, cause),
        cause);
  }
}
