package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Options;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** Runs with {@code mvn verify -Dbi.data=DIR[,DIR...]}, relative to the project's root. */
@EnabledIfSystemProperty(named = "bi.data", matches = ".*")
class SuppliedBiDataTest {
  static Stream<Arguments> runs() {
    Path root = Path.of(System.getProperty("kith.root"));
    return Arrays.stream(System.getProperty("bi.data").split(",", -1))
        .map(folder -> root.resolve(folder.strip()).normalize())
        .flatMap(
            folder ->
                Stream.of(
                    Arguments.of(folder, Language.JAVA, Indexing.FULL),
                    Arguments.of(folder, Language.CYPHER, Indexing.FULL),
                    Arguments.of(folder, Language.CYPHER, Indexing.KEYS_ONLY)));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void everyStateMatches(Path folder, Language language, Indexing indexing) {
    DataSet data = DataSet.locate(folder);
    var findings = new StringJoiner("\n", folder + "\n", "");
    long mismatches =
        new BiValidation(data, language, data.expected(), Set.of(), findings::add)
            .run(indexing, Options.defaults(), Progress.NONE);
    assertThat(mismatches).withFailMessage(findings::toString).isZero();
    System.out.println(findings);
  }
}
