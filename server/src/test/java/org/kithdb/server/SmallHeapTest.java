package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.MemoryBudget;

class SmallHeapTest {
  private static final int MIB = 1 << 20;

  @Test
  void defaultLimitsFollowASmallHeap() throws Exception {
    assertThat(defaultsWith("-Xmx128m"))
        .containsExactly(8 * MIB, 16 * MIB, 32 * MIB, 335_544, 4096);
  }

  @Test
  void defaultLimitsDoNotGrowWithALargeHeap() throws Exception {
    assertThat(defaultsWith("-Xmx8g")).containsExactly(16 * MIB, 64 * MIB, 512 * MIB, 1_000_000, 0);
  }

  @Test
  void defaultBuffersHoldTheLargestResultThatWasAskedFor() {
    assertThat(new ServerOptions().resultBytes(1024 * MIB).limits().bufferBytes())
        .isEqualTo(1024 * MIB);
  }

  /** Prints the default limits, and then how much of a message of 4 KiB is counted. */
  static final class Defaults {
    private Defaults() {}

    public static void main(String[] arguments) {
      Limits limits = new ServerOptions().limits();
      var budget = new MemoryBudget(limits.bufferBytes());
      budget.take(4096);
      System.out.printf(
          "%s %s %s %s %s",
          limits.requestBytes(),
          limits.resultBytes(),
          limits.bufferBytes(),
          Limits.MOST_VALUES,
          budget.used());
    }
  }

  private static long[] defaultsWith(String heap) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                heap,
                "-XX:+UseG1GC", // Reports all of the heap as usable.
                "-cp",
                System.getProperty("java.class.path"),
                Defaults.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String printed = child.inputReader().readAllAsString();
    assertThat(child.waitFor()).isZero();
    return Arrays.stream(printed.split(" ", -1)).mapToLong(Long::parseLong).toArray();
  }
}
