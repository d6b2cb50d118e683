package org.kithdb.internal.cli.cypher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.cli.Ran;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.procedure.BuiltInProcedures;

/** Holds docs/cypher.md and docs/procedures.md to the product. */
class CypherPageTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```cypher\n(.*?)```");

  private static String page(String name) throws IOException {
    return Files.readString(Path.of(System.getProperty("kith.root"), "docs", name));
  }

  /** Runs a page's statements in order, and returns what they print. */
  private static String run(String name, Path folder) throws IOException {
    String script =
        BLOCK.matcher(page(name)).results().map(block -> block.group(1)).collect(joining());
    Ran ran = kith("cypher", folder, script);
    assertThat(ran.err()).doesNotContain("kith:", "Warning");
    return ran.out();
  }

  @Test
  void itsStatementsRunInOrderWithNoWarning(@TempDir Path folder) throws IOException {
    assertThat(run("cypher.md", folder))
        .containsPattern("\\['Lille', 'Paris', 'Lyon', 'Nice'] +1195");
  }

  @Test
  void itNamesEveryFunction() throws IOException {
    assertThat(page("cypher.md"))
        .contains(
            Functions.names().stream()
                .filter(name -> !name.startsWith("apoc."))
                .map(name -> "`" + name.replaceFirst("(?<!^map)\\..*|(OrNull|List)$", "") + "`")
                .toList());
  }

  @Test
  void theProceduresOnTheirPageRunInOrderWithNoWarning(@TempDir Path folder) throws IOException {
    assertThat(run("procedures.md", folder)).containsPattern("520000 +2 +'?both");
  }

  @Test
  void thatPageNamesEveryProcedureAndAllOfApocsFunctions() throws IOException {
    String page = page("procedures.md");
    assertThat(page)
        .contains(BuiltInProcedures.ALL.stream().map(it -> "`" + it.name() + "`").toList());
    for (String name : Functions.names()) {
      if (name.startsWith("apoc.")) {
        String[] parts = name.split("\\.", 3);
        assertThat(page).containsPattern("\\| `apoc.%s` \\|.*`%s`".formatted(parts[1], parts[2]));
      }
    }
  }
}
