package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Options;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;

/** Runs with {@code mvn verify -Dbi.data=DIR[,DIR...]}, relative to the project's root. */
@EnabledIfSystemProperty(named = "bi.data", matches = ".*")
class SuppliedBiDataTest {
  static Stream<Path> folders() {
    Path root = Path.of(System.getProperty("kith.root"));
    return Arrays.stream(System.getProperty("bi.data").split(",", -1))
        .map(folder -> root.resolve(folder.strip()).normalize());
  }

  @ParameterizedTest
  @MethodSource("folders")
  void everyStateMatches(Path folder) {
    DataSet data = DataSet.locate(folder);
    var findings = new StringJoiner("\n", folder + "\n", "");
    long mismatches =
        new BiValidation(data, data.expected(), Set.of(), findings::add)
            .run(Options.defaults(), Progress.NONE);
    assertThat(mismatches).withFailMessage(findings::toString).isZero();
    System.out.println(findings);
  }
}
