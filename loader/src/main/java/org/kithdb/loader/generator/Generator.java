package org.kithdb.loader.generator;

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
import org.kithdb.loader.Progress;
import org.kithdb.loader.snb.DataSet;

/**
 * Writes a made-up data set in the shape of SNB Interactive's: a graph in the layout
 * CsvCompositeMergeForeign with dates in milliseconds, update streams, and substitution parameters
 * that all have answers.
 *
 * <p>Scale 1 has about the row counts of SNB's scale factor 1, and they grow in proportion. The
 * exception is below scale 0.1, where there are too few persons for as many friends and members.
 */
public final class Generator {
  private static final double SMALLEST_SCALE = 0.001;
  private static final double LARGEST_SCALE = 1000;

  private Generator() {}

  /**
   * Writes a data set. The same scale and seed give the same bytes. A failure leaves no files.
   *
   * @param data a folder that is absent or empty
   * @param scale from 0.001 to 1000; scale 1 takes about 1 GB
   */
  public static void generate(Path data, double scale, long seed, Progress progress) {
    if (!(scale >= SMALLEST_SCALE && scale <= LARGEST_SCALE)) {
      throw new LimitException("The scale must be from 0.001 to 1000, not " + scale + ".");
    }
    try {
      boolean existed = Files.exists(data);
      if (existed && !(Files.isDirectory(data) && PathUtils.isEmptyDirectory(data))) {
        throw new KithException(data + " is not an empty folder. Choose a new or empty one.");
      }
      // Written out of sight, so that a killed run leaves nothing that passes for a data set.
      Path unfinished = Files.createDirectories(data.resolve("unfinished"));
      try {
        write(unfinished, scale, seed, progress);
        for (String part : List.of("README.md", "substitution_parameters", "social_network")) {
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

  private static void write(Path data, double scale, long seed, Progress progress)
      throws IOException {
    Path graph = data.resolve("social_network");
    var world = new World(scale);
    var population = new Population(world, scale, seed);
    var parameters = new Parameters(world, population);
    progress.start("Generating", population.size() + 1L);
    try (var network = new NetworkWriter(graph, scale)) {
      world.write(graph.resolve("static"));
      for (int index = 0; index < population.size(); index++) {
        Person person = population.person(index);
        network.person(person, population.profile(person));
        for (Tie friend : population.friendsMadeBy(person)) {
          network.friendship(person, friend);
          parameters.friendship(person, friend);
        }
      }
      var activity = new Activity(world, population, List.of(network, parameters));
      for (int index = 0; index < population.size(); index++) {
        activity.openForumsOf(population.person(index));
        progress.advance(1);
      }
      network.finish();
      parameters.write(data.resolve("substitution_parameters"));
      progress.advance(1);
    } finally {
      progress.finish();
    }
    String plainScale = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    TextFile.write(
        graph.resolve(DataSet.GENERATED_MARKER),
        "# Made by Kith's generator. Not LDBC's data.\nscale=%s\nseed=%s\n"
            .formatted(plainScale, seed));
    TextFile.write(data.resolve("README.md"), readme(plainScale, seed));
  }

  private static String readme(String scale, long seed) {
    return """
      # Generated data: not LDBC's

      Kith's generator made up this social network at scale %s with seed %s. It has the schema and
      the file formats of the LDBC Social Network Benchmark's Interactive workload, but it is not
      LDBC's data and did not come from LDBC's Datagen. Every person and message is invented.
      LDBC's validation files do not fit it, and figures measured on it are not LDBC results.

      - `social_network/`: the graph (CsvCompositeMergeForeign, dates in epoch milliseconds) and
        the update streams.
      - `substitution_parameters/`: parameters for the 14 complex reads.
      """
        .formatted(scale, seed);
  }

  private static KithException cannotWrite(Path data, @Nullable IOException cause) {
    return new KithException(
        "%s: cannot write the data set (%s). Check the permissions and the free space."
            .formatted(data, cause),
        cause);
  }
}
