package org.kithdb.internal.bench.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.kithdb.internal.cli.Ran.kith;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.internal.cli.Ran;

class BiCommandTest {
  private static final double SCALE = 0.01;
  private static final int VARIANTS = 28;
  private static final int ROWS = 2;
  private static final int DAYS = 3;

  @TempDir private static Path shared;
  @TempDir private Path temp;
  private static String printed;
  private static JsonNode figures;

  @BeforeAll
  static void runOnce() throws IOException {
    generate(shared.resolve("data"), SCALE);
    Path json = shared.resolve("bi.json");
    Path html = shared.resolve("bi.html");
    Object[] options = {
      "--batches", DAYS, "--scaling", "--results", shared, "--json", json, "--html", html
    };
    printed = bench(shared.resolve("data"), options).succeeded();
    figures = new JsonMapper().readTree(json.toFile());
  }

  @Test
  void answersTimedInCypherValidateInBothLanguages() throws IOException {
    Path data = shared.resolve("data");
    Path json = temp.resolve("bi.json");

    assertThat(
            bench(
                    data,
                    "--no-derived",
                    "--scaling",
                    "--batches",
                    1,
                    "--results",
                    temp,
                    "--json",
                    json)
                .succeeded())
        .contains("ran as Cypher statements, with keys only")
        .doesNotContain("query language");
    assertThat(Files.readString(json)).containsPattern("(?i)\"language\" ?: \"cypher\"");
    assertThat(kith("validate", data, "--expected", temp).succeeded())
        .contains("PASS")
        .doesNotContain("Cypher");
    assertThat(kith("validate", data, "--expected", temp, "--cypher").succeeded())
        .contains("PASS", "ran as Cypher");
  }

  @Test
  void jsonHasEveryVariantAndEveryDay() {
    for (String means : List.of("mean_us", "one_thread_us")) {
      assertThat(figures.get(means).fieldNames())
          .toIterable()
          .hasSize(VARIANTS)
          .startsWith("1", "2a", "2b")
          .endsWith("20b");
      assertThat(figures.get(means)).allMatch(mean -> mean.asDouble() > 0);
    }
    assertThat(figures.get("batch_seconds")).hasSize(DAYS);
    assertThat(figures.has("peak_resident_bytes")).isTrue();
  }

  @Test
  void powerScoreFollowsFromTheTimings() throws IOException {
    Map<String, Double> factors = new HashMap<>();
    for (String line : Files.readAllLines(shared.resolve("timings.csv"))) {
      String[] cells = line.split("\\|", -1);
      if (cells[3].equals("power") && !cells[4].equals("reads")) {
        double weight = cells[4].equals("writes") ? 1 : 30.0 / ROWS;
        factors.merge(cells[4], weight * Double.parseDouble(cells[6]), Double::sum);
      }
    }
    double product = factors.values().stream().reduce(1.0, (a, b) -> a * b);
    assertThat(figures.get("power_score").asDouble())
        .isCloseTo(3600 / Math.pow(product, 1.0 / 29) * SCALE, withinPercentage(0.1));
  }

  @Test
  void ldbcsFilesHaveALineForEachCall() throws IOException {
    assertThat(Files.readAllLines(shared.resolve("results.csv")))
        .hasSize(DAYS * VARIANTS * ROWS)
        .allMatch(line -> line.matches("(\\d+)\\|\\1[ab]?\\|\\{.*}\\|\\[.*]"));
    assertThat(Files.readAllLines(shared.resolve("timings.csv")))
        .startsWith("tool|sf|day|batch_type|q|parameters|time")
        .hasSize(1 + DAYS * (VARIANTS * ROWS + 2));
  }

  @Test
  void shortParameterFileRepeatsAsInLdbcsImplementations() throws IOException {
    Path data = temp.resolve("data");
    generate(data, 0.001);
    Files.writeString(data.resolve("parameters/bi-4.csv"), "date:DATE\n2010-02-01\n");
    bench(data, "--batches", 1, "--results", temp).succeeded();
    assertThat(Files.readAllLines(temp.resolve("results.csv")))
        .filteredOn(line -> line.startsWith("4|4|{\"date\": \"2010-02-01\"}|"))
        .hasSize(ROWS);
  }

  @Test
  void downloadedAnswersAreThoseAfterTheFirstBatch() throws IOException {
    Path data = shared.resolve("data");
    Path file = Files.createDirectory(data.resolve("validation")).resolve("results.csv");
    List<String> answers =
        new ArrayList<>(
            Files.readAllLines(shared.resolve("results.csv")).subList(0, VARIANTS * ROWS));
    Files.write(file, answers);
    assertThat(kith("validate", data).succeeded())
        .contains("after-2012-11-29: 56 answers, 0 counts, 0 mismatches", "PASS");

    answers.set(0, answers.getFirst().replaceFirst("\\|\\[.*", "|[{\"year\": 1}]"));
    Files.write(file, answers);
    Ran wrong = kith("validate", data);
    wrong.failedWith(1);
    assertThat(wrong.out()).contains("56 answers, 0 counts, 1 mismatches", "FAIL");
  }

  @Test
  void validationWithNothingToCompareFails() throws IOException {
    Path data = shared.resolve("data");
    assertThat(kith("validate", data, "--expected", temp).failedWith(1)).contains("no answers");

    Path file = Files.writeString(temp.resolve("results.csv"), "\n");
    assertThat(kith("validate", data, "--expected", temp).failedWith(1)).contains("no rows");

    Files.write(file, Files.readAllLines(shared.resolve("results.csv")).subList(0, 1));
    assertThat(kith("validate", data, "--expected", temp, "--queries", "1,5").failedWith(1))
        .contains("no answers to BI 5");
  }

  @Test
  void shortRunSaysSo() {
    String[] remarks = {"shorter than the hour", "scale factor of at least 30", "30 calls"};
    assertThat(printed).contains(remarks);
    assertThat(shared.resolve("bi.html")).content().contains(remarks).contains("BI 20b");
  }

  @Test
  void powerTestAloneHasNoThroughputScore() {
    assertThat(bench(shared.resolve("data"), "--batches", 1).succeeded())
        .contains("power score", "Only the power test ran")
        .doesNotContain("throughput score");
  }

  @Test
  void powerTestsAnswersDependOnNeitherThreadsNorMode() throws IOException {
    Object[] options = {"--batches", DAYS, "--concurrent", "--threads", 1, "--results", temp};
    bench(shared.resolve("data"), options).succeeded();
    List<String> disjoint = Files.readAllLines(shared.resolve("results.csv"));
    assertThat(Files.readAllLines(temp.resolve("results.csv")))
        .hasSameSizeAs(disjoint)
        .startsWith(disjoint.subList(0, VARIANTS * ROWS).toArray(String[]::new));
  }

  @Test
  void badParameterIsReportedWithItsFileAndLine() throws IOException {
    Path data = temp.resolve("data");
    generate(data, 0.001);
    Files.writeString(data.resolve("parameters/bi-1.csv"), "datetime:DATETIME\nsoon\n");
    assertThat(bench(data).failedWith(1)).contains("bi-1.csv:2", "soon");
  }

  @Test
  void interactiveDataIsRefused() {
    Path data = temp.resolve("data");
    kith("generate", data, "--scale", 0.001).succeeded();
    assertThat(bench(data).failedWith(1)).contains("BI");
  }

  @ParameterizedTest
  @CsvSource({"--threads,0", "--rows,0", "--batches,0", "--warmup,NaN", "--scale,-1"})
  void valueOutOfRangeIsWrongUsage(String option, String value) {
    assertThat(kith("bench", "bi", shared.resolve("data"), option, value).failedWith(2))
        .contains(option + " must be");
  }

  private static void generate(Path data, double scale) {
    kith("generate", data, "--workload", "bi", "--scale", scale).succeeded();
  }

  private static Ran bench(Path data, Object... options) {
    var quick = Stream.<Object>of("bench", "bi", data, "--rows", ROWS, "--warmup=0", "--seconds=0");
    return kith(Stream.concat(quick, Stream.of(options)).toArray());
  }
}
