package org.kithdb.internal.bench.cli.driver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.report.Report;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;

/**
 * LDBC's driver, which {@code driver-adapter} provides through {@link java.util.ServiceLoader}.
 * Each method throws {@link org.kithdb.error.KithException} if the driver aborts.
 */
public interface OfficialDriver {
  /**
   * What every mode of the driver needs.
   *
   * @param data the data set, which is only read
   * @param target the operations of a database that is freshly loaded from it
   * @param loaded that database, or null if a server has it
   * @param workspace an empty folder, which is removed afterwards
   * @param properties the driver's properties; of two maps that set one, the earlier wins
   * @param progress hears how the run is going
   */
  record Setup(
      DataSet data,
      Target target,
      @Nullable ScratchDatabase loaded,
      Path workspace,
      List<Map<String, String>> properties,
      Progress progress) {}

  /**
   * How a run ended.
   *
   * @param passed whether the driver's own check, if it made one, was met
   * @param summary the findings, for the user to read
   * @param results the folder of the driver's log and result files
   * @param report makes a benchmark's charts, for which it reads the log of every operation
   */
  record Outcome(boolean passed, String summary, Path results, Optional<Supplier<Report>> report) {
    /** An outcome with nothing to chart. */
    public Outcome(boolean passed, String summary, Path results) {
      this(passed, summary, results, Optional.empty());
    }
  }

  /** The ways to run the benchmark. Each uses up the loaded database, so only one may be called. */
  interface Benchmarks {
    /** Runs it once, as the properties say. */
    Outcome run() throws IOException;

    /** The same, on a database that does nothing and answers at once. */
    Outcome runOnNothing() throws IOException;

    /** Runs it flat out on Kith, then on the database that does nothing. */
    Outcome compareWithCeiling() throws IOException;

    /**
     * Searches for the fastest schedule that passes the audit, telling of each trial as it ends.
     */
    Outcome findRate(int mostTrials, Consumer<String> trials) throws IOException;
  }

  /** Replays a validation file, which may be compressed. */
  Outcome validate(Setup setup, Path answers) throws IOException;

  /** Writes a new validation file with the target's answers. */
  Outcome createValidation(Setup setup, Path answers) throws IOException;

  /** Prepares the benchmark, with the updates split into at most this many forum streams. */
  Benchmarks prepare(Setup setup, int streams) throws IOException;
}
