package org.kithdb;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each page's Java as a reader would: in a JVM of its own, with the one documented option. */
class DocumentedExamplesTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(.*?)```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^(import .*\n)");
  private static final Pattern PRINTED = Pattern.compile("println\\(.*; // (.*)");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/embedding.md"})
  void examplesPrintWhatTheirCommentsSayAndNoWarning(String page) throws Exception {
    String text = Files.readString(Path.of(System.getProperty("kith.root"), page));
    String code = matches(BLOCK, text).collect(joining());
    List<String> promised = matches(PRINTED, code).toList();
    Files.writeString(folder.resolve("Example.java"), asProgram(code));

    Path output = folder.resolve("output");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPathWithNoLogger(),
                "Example.java")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(java.waitFor(2, MINUTES)).isTrue();
    } finally {
      java.destroyForcibly();
    }
    assertThat(Files.readAllLines(output)).isNotEmpty().isEqualTo(promised);
    assertThat(java.exitValue()).isZero();
  }

  private static String asProgram(String code) {
    if (code.contains("void main(")) {
      return code;
    }
    return "%svoid main() throws Exception {%n%s}"
        .formatted(matches(IMPORT, code).collect(joining()), IMPORT.matcher(code).replaceAll(""));
  }

  /** The tests' logger would hide SLF4J's warning that there is none. */
  private static String classPathWithNoLogger() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.contains("slf4j-simple"))
        .collect(joining(File.pathSeparator));
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
