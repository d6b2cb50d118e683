package org.kithdb.cli.driver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.kithdb.bench.Target;
import org.kithdb.loader.Progress;
import org.kithdb.loader.snb.DataSet;

/**
 * LDBC's driver, which {@code driver-adapter} provides through {@link java.util.ServiceLoader}.
 * Each method throws {@link org.kithdb.error.KithException} if the driver aborts.
 */
public interface OfficialDriver {
  /**
   * What every mode of the driver needs.
   *
   * @param data the data set, which is only read
   * @param target a database that is open and freshly loaded from it
   * @param workspace an empty folder, which is removed afterwards
   * @param properties the driver's properties; of two maps that set one, the earlier wins
   * @param progress hears how the run is going
   */
  record Setup(
      DataSet data,
      Target target,
      Path workspace,
      List<Map<String, String>> properties,
      Progress progress) {}

  /**
   * How a run ended.
   *
   * @param passed whether the driver's own check, if it made one, was met
   * @param summary the findings, for the user to read
   * @param results the folder of the driver's log and result files
   */
  record Outcome(boolean passed, String summary, Path results) {}

  /** Replays a validation file, which may be compressed. */
  Outcome validate(Setup setup, Path answers) throws IOException;

  /** Writes a new validation file with the target's answers. */
  Outcome createValidation(Setup setup, Path answers) throws IOException;

  /** Runs the benchmark, with the updates split into at most this many forum streams. */
  Outcome run(Setup setup, int streams) throws IOException;
}
