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

/** Holds docs/cypher.md to the product. */
class CypherPageTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```cypher\n(.*?)```");
  private static final Path PAGE = Path.of(System.getProperty("kith.root"), "docs/cypher.md");

  @Test
  void itsStatementsRunInOrderWithNoWarning(@TempDir Path folder) throws IOException {
    String script =
        BLOCK
            .matcher(Files.readString(PAGE))
            .results()
            .map(block -> block.group(1))
            .collect(joining());
    Ran ran = kith("cypher", folder, script);
    assertThat(ran.err()).doesNotContain("kith:", "Warning");
    assertThat(ran.out()).containsPattern("\\['Lille', 'Paris', 'Lyon', 'Nice'] +1195");
  }

  @Test
  void itNamesEveryFunction() throws IOException {
    assertThat(Files.readString(PAGE))
        .contains(
            Functions.names().stream()
                .map(name -> "`" + name.replaceFirst("(?<!^map)\\..*|(OrNull|List)$", "") + "`")
                .toList());
  }
}
