package org.kithdb.internal.driver;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.DB_VALIDATION_FILE_PATH_ARG;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.cli.driver.OfficialDriver;
import org.kithdb.internal.cli.output.Quantities;
import org.ldbcouncil.snb.driver.control.OperationMode;
import org.ldbcouncil.snb.driver.validation.DbValidationResult;

/** The three modes of LDBC's driver 1.2.0. */
public final class LdbcDriver implements OfficialDriver {
  private static final String ANSWERS = "validation_params";

  @Override
  public Outcome validate(Setup setup, Path answers) throws IOException {
    // The driver writes its failure files beside its input, so it gets a copy.
    Path copy = setup.workspace().resolve(ANSWERS + ".csv");
    long lines = DriverInputs.expand(answers, copy);
    if (lines == 0) {
      throw new KithException(answers + ": the file holds no operations.");
    }
    try (var run = open(setup, OperationMode.validate_database)) {
      DriverInputs.prepareNoWorkload(setup, run.settings());
      run.settings().set(DB_VALIDATION_FILE_PATH_ARG, copy);
      var result = (DbValidationResult) run.execute("Validating", lines).orElseThrow();
      for (String side : List.of("actual", "expected")) {
        String name = "%s-failed-%s.json".formatted(ANSWERS, side);
        Files.move(copy.resolveSibling(name), run.results().resolve(name), REPLACE_EXISTING);
      }
      String summary = result.resultMessage() + run.firstFailure().orElse("");
      return new Outcome(result.isSuccessful(), summary, run.results());
    }
  }

  @Override
  public Outcome createValidation(Setup setup, Path answers) throws IOException {
    Path draft = setup.workspace().resolve(ANSWERS + ".csv");
    try (var run = open(setup, OperationMode.create_validation)) {
      DriverInputs.prepareWorkload(setup, 1, run.settings());
      run.settings().set(DB_VALIDATION_FILE_PATH_ARG, draft);
      run.execute("Answering", 1);
      long lines;
      try (var written = Files.lines(draft)) {
        lines = written.count();
      }
      Files.move(draft, answers);
      return new Outcome(
          true,
          "Wrote %s operations with Kith's answers to %s."
              .formatted(Quantities.count(lines), answers),
          run.results());
    }
  }

  @Override
  public Benchmarks prepare(Setup setup, int streams) throws IOException {
    return new PreparedBenchmarks(setup, streams);
  }

  private static DriverRun open(Setup setup, OperationMode mode) throws IOException {
    var settings = new Settings(setup.properties());
    Path results = settings.createResultsFolder();
    return new DriverRun(mode, settings, Connection.to(setup.target()), results, setup.progress());
  }
}
