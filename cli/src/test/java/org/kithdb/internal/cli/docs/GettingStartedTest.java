package org.kithdb.internal.cli.docs;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.cli.Kith;

/** Follows the first steps that the docs give, in a shell, as a reader would. */
@Timeout(value = 5, unit = MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GettingStartedTest {
  private static final Path ROOT = Path.of(System.getProperty("kith.root"));
  private static final Pattern COMMAND_AND_OUTPUT = Pattern.compile("(?m)^\\$ (.*)\n([^$]*)");

  /** The page's two programs, on the classes under test in place of the packaged jars. */
  private static final String PROGRAMS =
      """
      kith() { exec "$JAVA" "@$OPTIONS" -XX:TieredStopAtLevel=1 %s "$@"; }
      java() { exec "$JAVA" -XX:TieredStopAtLevel=1 "${@/#cli\\/target\\/lib\\/\\*/$CLASSPATH}"; }
      """
          .formatted(Kith.class.getName());

  @TempDir Path folder;

  @BeforeEach
  void copyExampleData() throws IOException {
    Files.createDirectories(folder.resolve("examples/data"));
    for (String file : List.of("examples/data/cities.csv", "examples/data/lines.csv")) {
      Files.copy(ROOT.resolve(file), folder.resolve(file));
    }
  }

  @Test
  void eachStepGivesWhatThePageShows() throws Exception {
    String page = Files.readString(ROOT.resolve("docs/getting-started.md"));
    String session = String.join("", blocks(page, "console"));
    List<MatchResult> steps = COMMAND_AND_OUTPUT.matcher(session).results().toList();
    assertThat(steps).isNotEmpty();
    for (MatchResult step : steps) {
      assertThat(run(step.group(1))).as(step.group(1)).startsWith(step.group(2));
    }

    List<String> commands = blocks(page, "sh");
    assertThat(askTheConsole(commands.getFirst(), blocks(page, "cypher").getFirst()))
        .containsSubsequence(
            "Amsterdam", "Brussels", "Lille", "Paris", "Lyon", "Marseille", "Nice");

    String program = blocks(page, "java").getFirst();
    Files.writeString(folder.resolve("Trains.java"), program);
    assertThat(program).contains("; // " + run(commands.getLast()).strip() + "\n");
  }

  @Test
  void readmesFirstCommandsFindLyonsNeighbours() throws Exception {
    String readme = Files.readString(ROOT.resolve("README.md"));
    List<String> commands =
        blocks(readme, "sh").getFirst().replace("./kith", "kith").lines().toList();
    run(commands.get(0));
    assertThat(run(commands.get(1))).contains("Paris", "Marseille", "Geneva", "Turin");
  }

  /** Loads the console's page, and sends a query as that page does. */
  private String askTheConsole(String serve, String query) throws Exception {
    Process server = shell(serve.strip() + " --port 0").redirectError(log().toFile()).start();
    try (var client = HttpClient.newHttpClient()) {
      String greeting = server.inputReader().readLine();
      assertThat(greeting).as(Files.readString(log())).startsWith("Serving trains at ");
      URI console = URI.create(greeting.substring(greeting.indexOf("http")) + "/");
      assertThat(
              client.send(HttpRequest.newBuilder(console).build(), BodyHandlers.ofString()).body())
          .contains("Kith console");
      String body = new ObjectMapper().writeValueAsString(Map.of("query", query));
      HttpRequest request =
          HttpRequest.newBuilder(console.resolve("v1/cypher"))
              .header("Content-Type", "application/json")
              .POST(BodyPublishers.ofString(body))
              .build();
      return client.send(request, BodyHandlers.ofString()).body();
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  /** Asserts that a command succeeds, and returns what it shows in a terminal. */
  private String run(String command) throws Exception {
    Process process =
        shell(command).redirectErrorStream(true).redirectOutput(log().toFile()).start();
    try {
      int status = process.waitFor();
      String output = Files.readString(log());
      assertThat(status).as(output).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }

  private ProcessBuilder shell(String command) {
    var shell = new ProcessBuilder("bash", "-c", PROGRAMS + command).directory(folder.toFile());
    shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    shell.environment().put("OPTIONS", ROOT.resolve("config/jvm.options").toString());
    shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return shell;
  }

  private Path log() {
    return folder.resolve("output");
  }

  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
