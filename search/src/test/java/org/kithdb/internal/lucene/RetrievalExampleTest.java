package org.kithdb.internal.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RetrievalExampleTest {
  private static final Pattern PRINTED = Pattern.compile("print\\(.*; // (.*)");

  @Test
  @Timeout(120)
  void itPrintsWhatItsCommentsSayAndNoWarning() throws Exception {
    Path program = Path.of(System.getProperty("kith.root"), "examples/Retrieval.java");
    List<String> promised =
        PRINTED.matcher(Files.readString(program)).results().map(it -> it.group(1)).toList();
    Process java = ChildJvm.start(program.toString());
    try (var output = java.inputReader(UTF_8)) {
      assertThat(output.lines()).isNotEmpty().isEqualTo(promised);
      assertThat(java.waitFor()).isZero();
    } finally {
      java.destroyForcibly();
    }
  }
}
