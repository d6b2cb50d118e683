package org.kithdb.internal.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TerminalProgressTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void eachTaskIsDrawnAndThenErased() {
    var screen = new StringWriter();
    var progress = new TerminalProgress(new PrintWriter(screen));
    for (String task : new String[] {"Reading", "Indexing"}) {
      progress.start(task, 4);
      progress.advance(1);
      progress.finish();
      assertThat(screen.toString()).containsPattern(task + " +25%").endsWith("\r\033[K");
    }
  }
}
