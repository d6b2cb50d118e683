package org.kithdb.internal.driver;

import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.PARAMETERS_DIRECTORY;
import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.READ_OPERATION_PARAMS_FILENAMES;
import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.SCALE_FACTOR;
import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.UPDATES_DIRECTORY;
import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.UPDATE_INTERLEAVE;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Setup;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.loader.InputFiles;

/** Copies a data set's files to the workspace in the only form that the driver reads. */
final class DriverInputs {
  private DriverInputs() {}

  /** Prepares parameters and update streams, except where the user has named their own. */
  static void prepareWorkload(Setup setup, int streams, Settings settings) throws IOException {
    UpdateStreams updates = UpdateStreams.of(setup.data());
    long interleave = updates.interleave();
    Mix mix = setup.data().isGenerated() ? Mix.SF1 : Mix.nearest(interleave);
    settings.setDefault(SCALE_FACTOR, mix.scaleFactor());
    settings.setDefault(UPDATE_INTERLEAVE, interleave);
    if (!settings.has(PARAMETERS_DIRECTORY)) {
      Path originals = setup.data().parameters().orElseThrow();
      for (String name : READ_OPERATION_PARAMS_FILENAMES) {
        expand(
            InputFiles.find(originals.resolve(name)).orElseThrow(),
            setup.workspace().resolve(name));
      }
      settings.set(PARAMETERS_DIRECTORY, setup.workspace());
    }
    if (!settings.has(UPDATES_DIRECTORY)) {
      Path folder = setup.workspace().resolve("updates");
      setup.progress().start("Splitting updates", 1);
      try {
        updates.write(setup.target(), streams, folder);
      } finally {
        setup.progress().finish();
      }
      settings.set(UPDATES_DIRECTORY, folder);
    }
  }

  /** To validate, the driver reads no parameters or frequencies, but insists that they exist. */
  static void prepareNoWorkload(Setup setup, Settings settings) throws IOException {
    for (String name : READ_OPERATION_PARAMS_FILENAMES) {
      Files.createFile(setup.workspace().resolve(name));
    }
    settings.setDefault(PARAMETERS_DIRECTORY, setup.workspace());
    settings.setDefault(SCALE_FACTOR, Mix.SF1.scaleFactor());
  }

  /** Copies a file's lines, uncompressed and without the blank ones, and counts them. */
  static long expand(Path original, Path copy) throws IOException {
    long count = 0;
    try (var in = InputFiles.lines(original);
        var out = Files.newBufferedWriter(copy)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (!line.isBlank()) {
          out.append(line).append('\n');
          count++;
        }
      }
    } catch (CharacterCodingException e) {
      throw new KithException(original + ": not UTF-8. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new KithException("%s: cannot be expanded: %s".formatted(original, e.getMessage()), e);
    }
    return count;
  }
}
