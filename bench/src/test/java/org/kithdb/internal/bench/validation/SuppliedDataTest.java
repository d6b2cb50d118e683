package org.kithdb.internal.bench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** Runs with {@code mvn verify -Dsnb.data=DIR[,DIR...]}, relative to the project's root. */
@EnabledIfSystemProperty(named = "snb.data", matches = ".*")
class SuppliedDataTest {
  private static Stream<Path> folders() {
    Path root = Path.of(System.getProperty("kith.root"));
    return Arrays.stream(System.getProperty("snb.data").split(",", -1))
        .map(folder -> root.resolve(folder.strip()).normalize());
  }

  static Stream<Arguments> runs() {
    return folders()
        .flatMap(
            folder ->
                Stream.of(
                    Arguments.of(folder, Language.JAVA, Indexing.FULL),
                    Arguments.of(folder, Language.CYPHER, Indexing.FULL),
                    Arguments.of(folder, Language.CYPHER, Indexing.KEYS_ONLY)));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void everyAnswerMatchesTheValidationFile(Path folder, Language language, Indexing indexing) {
    DataSet data = DataSet.locate(folder);
    Path answers =
        data.validationFile()
            .orElseThrow(() -> new AssertionError(folder + " has no validation_params.csv."));
    try (var kith = ScratchDatabase.load(data, indexing, Options.defaults(), Progress.NONE)) {
      ValidationResult result = Validation.run(answers, kith.target(language));
      assertThat(result.passed()).withFailMessage(result::report).isTrue();
      System.out.printf(
          "%s in %s (%s): %d operations, no mismatches%n",
          folder, language.title(), indexing.title(), result.operations());
    }
  }
}
