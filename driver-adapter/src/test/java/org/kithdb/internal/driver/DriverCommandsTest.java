package org.kithdb.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.cli.Kith;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

class DriverCommandsTest {
  private static Path data;

  @TempDir Path inputs;
  @TempDir Path results;

  @BeforeAll
  static void generate(@TempDir Path folder) {
    data = folder;
    kith(0, "generate", data, "--scale", 0.01);
  }

  @Test
  void createdAnswersPassBothValidatorsUntilOneIsAltered() throws IOException {
    Path answers = inputs.resolve("answers.csv");
    driver(0, "create-validation", "--file", answers, "-p", "validation_parameters_size", 3000);
    assertThat(driver(0, "validate", "--file", answers)).contains("Validation Result: PASS");
    // Kith's validator reads the driver's JSON by name, so it catches a field passed out of place.
    assertThat(kith(0, "validate", data, "--file", answers)).contains("IC14", "IS7", "INS7");
    assertThat(driver(1, "create-validation", "--file", answers)).contains("already exists");

    String altered =
        Files.readString(answers)
            .replaceFirst("\"shortestPathLength\":-?\\d+", "\"shortestPathLength\":99");
    Files.writeString(answers, altered);
    assertThat(driver(1, "validate", "--file", answers)).contains("Validation Result: FAIL");
    assertThat(results.resolve("validation_params-failed-expected.json")).content().contains("99");
    assertThat(inputs.toFile().list()).containsExactly("answers.csv");
  }

  @Test
  void everyModeRunsOnAFreshServerAndRefusesAnUpdatedOne() {
    Path answers = inputs.resolve("answers.csv");
    onFreshServer(
        url -> {
          driver(
              0,
              "create-validation",
              "--url",
              url,
              "--file",
              answers,
              "-p",
              "validation_parameters_size",
              1000);
          assertThat(driver(1, "validate", "--url", url, "--file", answers))
              .contains("already updated");
          assertThat(driver(1, "run", "--url", url)).contains("already updated");
        });
    onFreshServer(
        url ->
            assertThat(driver(0, "validate", "--url", url, "--file", answers))
                .contains("Validation Result: PASS"));
    onFreshServer(
        url ->
            assertThat(kith(0, "validate", data, "--url", url, "--file", answers))
                .contains("changes the server's database", "IS7"));
    onFreshServer(
        url -> {
          assertThat(driver(2, "run", "--url", url, "--find-rate")).contains("scratch database");
          assertThat(
                  driver(
                      0,
                      "run",
                      "--url",
                      url,
                      "-p",
                      "ignore_scheduled_start_times",
                      true,
                      "-p",
                      "warmup",
                      0,
                      "-p",
                      "operation_count",
                      2000))
              .contains("operations a second");
        });
  }

  @Test
  void validationOfNothingOrOfNonsenseFails() throws IOException {
    Path answers = Files.writeString(inputs.resolve("answers.csv"), "\n");
    assertThat(driver(1, "validate", "--file", answers)).contains("no operations");
    Files.writeString(answers, "id|name\n");
    assertThat(driver(1, "validate", "--file", answers)).contains("The driver aborted");
  }

  @Test
  void runStopsWithTheUpdatesAndObeysTheUsersProperties() throws IOException {
    Path first = Files.writeString(inputs.resolve("first"), "nm=mine\nwarmup=0\nthread_count=1");
    Path second = Files.writeString(inputs.resolve("second"), "name=overridden");
    String report =
        driver(
            0,
            "run",
            "-P",
            first,
            "-P",
            second,
            "-p",
            "tc",
            3,
            "-p",
            "ignore_scheduled_start_times",
            true);

    assertThat(report).contains("shortened", "operations a second", "no schedule audit");
    assertThat(results.resolve("mine-configuration.properties"))
        .content()
        .contains("thread_count=3");
    List<String> log = Files.readAllLines(results.resolve("mine-results_log.csv"));
    assertThat(log.stream().filter(line -> line.startsWith("LdbcUpdate")).count())
        .isCloseTo(updatesInStreams(), withinPercentage(2));
  }

  @Test
  void lateOperationsFailTheRun() {
    // All are due at once, and the driver sleeps for seconds before it looks at the clock again.
    String report =
        driver(
            1,
            "run",
            "-p",
            "warmup",
            0,
            "-p",
            "operation_count",
            50,
            "-p",
            "time_compression_ratio",
            1e-9,
            "-p",
            "spinner_wait_duration",
            3500);
    assertThat(report).contains("FAILED SCHEDULE AUDIT");
  }

  @Test
  void ceilingIsTakenOnTheSameMixAndCharted() {
    Path page = inputs.resolve("page.html");
    String report =
        driver(0, "run", "--ceiling", "--html", page, "-p", "warmup", 0, "-p", "oc", 10_000);
    assertThat(report).containsPattern("Kith reached [\\d.]+% of the driver's ceiling");
    assertThat(shortReadPercent(report, "No database"))
        .isGreaterThan(50)
        .isCloseTo(shortReadPercent(report, "Kith"), withinPercentage(5));
    assertThat(page).content().contains("No database", "INS7", "Kith's generator");
  }

  @Test
  void everyTrialStartsFromTheLoadedGraph() {
    // On a graph that the unpaced run had changed, the trial would add the same ids again and
    // abort.
    assertThat(driver(0, "run", "--find-rate", "--trials", 1, "-p", "warmup", 0, "-p", "oc", 300))
        .contains("Unpaced: ", "Trial 1: ", "fastest schedule that passed", "So short a trial")
        .doesNotContain("Trial 2");
  }

  @Test
  void contraryOptionsAreRefused() {
    assertThat(driver(2, "run", "--ceiling", "--find-rate")).contains("only one of");
    assertThat(driver(2, "run", "--trials", 3)).contains("needs --find-rate");
  }

  @Test
  void wrongPropertyIsAMessage() {
    assertThat(driver(1, "run", "-p", "thread_count", "many")).contains("many");
  }

  private static double shortReadPercent(String report, String run) {
    Matcher row = Pattern.compile("(?m)^" + run + " .*% +([\\d.]+)% +[\\d.]+%$").matcher(report);
    assertThat(row.find()).as(report).isTrue();
    return Double.parseDouble(row.group(1));
  }

  private static long updatesInStreams() throws IOException {
    long count = 0;
    try (Stream<Path> files = Files.list(data.resolve("social_network"))) {
      for (Path file : files.toList()) {
        if (file.getFileName().toString().startsWith("updateStream_")) {
          count += Files.readAllLines(file).size();
        }
      }
    }
    return count;
  }

  private static void onFreshServer(Consumer<String> useUrl) {
    try (var scratch =
            ScratchDatabase.load(DataSet.locate(data), Options.defaults(), Progress.NONE);
        var server = Server.start(scratch.database(), new ServerOptions().port(0))) {
      useUrl.accept(server.url());
    }
  }

  private String driver(int status, String mode, Object... options) {
    return kith(
        status,
        Stream.concat(
                Stream.of("driver", mode, data, "-p", "results_dir", results), Stream.of(options))
            .toArray());
  }

  /** Returns both streams' text. */
  private static String kith(int status, Object... arguments) {
    var text = new StringWriter();
    var both = new PrintWriter(text);
    int actual =
        Kith.run(both, both, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    assertThat(actual).as(text.toString()).isEqualTo(status);
    assertThat(text.toString()).doesNotContain("\tat ");
    return text.toString();
  }
}
