package org.kithdb.bench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Options;
import org.kithdb.bench.ScratchDatabase;
import org.kithdb.loader.Progress;
import org.kithdb.loader.snb.DataSet;

/** Runs with {@code mvn verify -Dsnb.data=DIR[,DIR...]}, relative to the project's root. */
@EnabledIfSystemProperty(named = "snb.data", matches = ".*")
class SuppliedDataTest {
  static Stream<Path> folders() {
    Path root = Path.of(System.getProperty("kith.root"));
    return Arrays.stream(System.getProperty("snb.data").split(",", -1))
        .map(folder -> root.resolve(folder.strip()).normalize());
  }

  @ParameterizedTest
  @MethodSource("folders")
  void everyAnswerMatchesTheValidationFile(Path folder) {
    DataSet data = DataSet.locate(folder);
    Path answers =
        data.validationFile()
            .orElseThrow(() -> new AssertionError(folder + " has no validation_params.csv."));
    try (var kith = ScratchDatabase.load(data, Options.defaults(), Progress.NONE)) {
      ValidationResult result = Validation.run(answers, kith.target());
      assertThat(result.passed()).withFailMessage(result::report).isTrue();
      System.out.printf("%s: %d operations, no mismatches%n", folder, result.operations());
    }
  }
}
