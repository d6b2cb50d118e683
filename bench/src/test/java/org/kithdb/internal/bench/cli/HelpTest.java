package org.kithdb.internal.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.internal.cli.Kith;
import picocli.CommandLine;

class HelpTest {
  static Stream<String> commands() {
    return namesUnder(Kith.commandLine());
  }

  private static Stream<String> namesUnder(CommandLine command) {
    return Stream.concat(
        Stream.of(command.getCommandSpec().qualifiedName()),
        command.getSubcommands().values().stream().flatMap(HelpTest::namesUnder));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandsHelpHasAnExampleOfIt(String command) {
    Object[] arguments = Arrays.stream((command + " --help").split(" ")).skip(1).toArray();
    String example = command.replace("alter ", "alter db ");
    assertThat(kith(arguments).succeeded()).containsPattern("(?s)\nExample.*" + example);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bakcup db copy               | There is no command "bakcup". Did you mean backup?
          gen data                     | Did you mean generate?
          bench raeds data             | Did you mean reads?
          call db --fromat=json        | There is no option "--fromat". Did you mean --format?
          call db --plugin jars        | Did you mean --plugins?
          load db --replce             | Did you mean --replace?
          --verison                    | Did you mean --version?
          """)
  void mistypedNameGetsASuggestion(String typed, String message) {
    assertThat(kith((Object[]) typed.split(" ")).failedWith(2)).contains(message);
  }

  @Test
  void helpLeadsWithAnyGraphsCommandsAndGroupsTheBenchmarksBelow() {
    assertThat(kith("--help").succeeded())
        .containsPattern("Commands:\\R  import ")
        .containsSubsequence(
            "  import ",
            "  cypher ",
            "  serve ",
            "  completion ",
            "Benchmark (SNB):",
            "  demo ",
            "  driver ");
  }

  @Test
  void ownCommandStartsWithoutTheBenchmarks() {
    assertThat(Kith.commandLine("cypher", "db").getSubcommands()).doesNotContainKey("bench");
  }

  @Test
  void nameThatIsNearNoneGetsNoSuggestion() {
    assertThat(kith("xylophone").failedWith(2)).contains("kith --help").doesNotContain("Did you");
  }

  @Test
  void completionKnowsCommandsAndOptions() {
    assertThat(kith("completion").succeeded())
        .contains("complete -F _complete_kith", "_picocli_kith_bench_reads", "--plugins");
  }
}
