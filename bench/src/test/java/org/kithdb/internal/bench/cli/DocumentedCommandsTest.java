package org.kithdb.internal.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.cli.Kith;
import picocli.CommandLine;

/** It is in this module because only here does {@code kith} have all its commands. */
class DocumentedCommandsTest {
  private static final Path ROOT = Path.of(System.getProperty("kith.root"));

  /** A command in a code span or on a line of its own, up to a comment or the next command. */
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:`|^(?:\\$ )?)(?:\\./)?(kith [^`#&\n]*)");

  private static final Pattern OPTION = Pattern.compile("(?<=[ \\[])--?[a-zA-Z][a-z-]*");
  private static final Pattern NAME = Pattern.compile("[a-z][a-z-]*");

  private final CommandLine kith = Kith.commandLine();

  @Test
  void commandsInTheDocsAndTheirOptionsExist() throws IOException {
    var commands = new ArrayList<String>();
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(Stream.of(ROOT.resolve("README.md")), docs)
              .filter(file -> file.toString().endsWith(".md"))
              .toList()) {
        COMMAND.matcher(Files.readString(page)).results().forEach(it -> commands.add(it.group(1)));
      }
    }
    assertThat(commands).isNotEmpty().allSatisfy(this::assertExists);
  }

  /** Each line has a command, and those of its options that the release's docs named. */
  @Test
  void releasedCommandsAndOptionsRemain() throws IOException {
    try (var commands = getClass().getResourceAsStream("/released/0.1.0/commands.txt")) {
      assertThat(new String(commands.readAllBytes(), UTF_8).lines())
          .isNotEmpty()
          .allSatisfy(this::assertExists);
    }
  }

  private void assertExists(String line) {
    CommandLine command = kith;
    // This command's database comes before its action.
    List<String> words = List.of(line.replaceFirst("^kith alter \\S+", "kith alter").split(" +"));
    for (String word : words.subList(1, words.size())) {
      if (command.getSubcommands().isEmpty() || !NAME.matcher(word).matches()) {
        break;
      }
      assertThat(command.getSubcommands()).containsKey(word);
      command = command.getSubcommands().get(word);
    }
    assertThat(command.getCommandSpec().optionsMap().keySet())
        .containsAll(OPTION.matcher(line).results().map(option -> option.group()).toList());
  }
}
