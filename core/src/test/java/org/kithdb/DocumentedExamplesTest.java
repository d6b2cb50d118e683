package org.kithdb;

import static java.nio.charset.StandardCharsets.UTF_8;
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

  /** The jars that come with kith-core. In a build, Kith's own modules may be folders instead. */
  private static final Pattern DEPENDENCY =
      Pattern.compile("(kith-(core|storage|values)|agrona|jspecify)-[\\d.]+\\.jar");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/embedding.md"})
  void examplesPrintWhatTheirCommentsSayAndNoWarning(String page) throws Exception {
    String text = Files.readString(Path.of(System.getProperty("kith.root"), page));
    assertPrintsItsComments(asProgram(matches(BLOCK, text).collect(joining())));
  }

  /** The README's and embedding.md's programs, as the release had them. */
  @ParameterizedTest
  @ValueSource(strings = {"0.1.0/Trip", "0.1.0/Embedding"})
  void releasedExamplesRunUnchanged(String name) throws Exception {
    try (var program = getClass().getResourceAsStream("/released/" + name + ".java.txt")) {
      assertPrintsItsComments(new String(program.readAllBytes(), UTF_8));
    }
  }

  private void assertPrintsItsComments(String program) throws Exception {
    List<String> promised = matches(PRINTED, program).toList();
    Files.writeString(folder.resolve("Example.java"), program);

    Path output = folder.resolve("output");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                documentedClassPath(),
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

  private static String documentedClassPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(
            entry ->
                Files.isDirectory(entry)
                    ? !entry.endsWith("test-classes")
                    : DEPENDENCY.matcher(entry.getFileName().toString()).matches())
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
