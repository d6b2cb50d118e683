package org.kithdb.internal.cli.files;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.openhft.chronicle.core.OS;
import net.openhft.chronicle.core.io.BackgroundResourceReleaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.loader.importer.OffHeapMap;

/**
 * Imports in a JVM of its own, whose heap the ids of {@link #NODES} nodes would take too much of.
 */
class LargeImportTest {
  private static final int NODES = 20_000;
  private static final String PADDING = "x".repeat(600);

  @TempDir Path folder;

  @Test
  void idsBeyondTheHeapGoToChronicleWhichLeavesNothingBehind() throws Exception {
    Files.writeString(folder.resolve("system.properties"), "stray=read");

    assertThat(importPairs(NODES, Audited.class)).contains("stray property: null", "bytes left: 0");

    assertThat(Files.readString(folder.resolve("classes")))
        .contains(" net.openhft.chronicle.map.ChronicleMap ")
        .doesNotContain(
            " java.net.Socket ", " java.net.DatagramSocket ", " net.openhft.chronicle.analytics.");
    assertThat(folder.resolve("home")).isEmptyDirectory();
    String query = "MATCH (a:N)-[:NEXT]->(b:N) WHERE b.n = a.n + 1 RETURN toString(count(*))";
    assertThat(kith("cypher", folder.resolve("db"), query).succeeded())
        .contains(String.valueOf(NODES / 10));
  }

  @Test
  void smallImportDoesNotStartChronicle() throws Exception {
    importPairs(100, Plain.class);

    assertThat(Files.readString(folder.resolve("classes")))
        .contains(ChronicleMaps.class.getName())
        .doesNotContain("net.openhft");
  }

  static final class Plain {
    private Plain() {}

    static void main() {
      kith("import", "db", "--nodes", "N=nodes.csv", "--edges", "NEXT=edges.csv").succeeded();
    }
  }

  static final class Audited {
    private Audited() {}

    static void main() {
      // Chronicle keeps a few bytes of its own from its first use on.
      try (OffHeapMap first = new ChronicleMaps().create(1, 1)) {
        first.put(new byte[1], 1);
      }
      long idle = nativeBytes();
      Plain.main();
      System.out.println("stray property: " + System.getProperty("stray"));
      System.out.println("bytes left: " + (nativeBytes() - idle));
    }

    private static long nativeBytes() {
      BackgroundResourceReleaser.releasePendingResources();
      return OS.memory().nativeMemoryUsed();
    }
  }

  private List<String> importPairs(int nodes, Class<?> program) throws Exception {
    write("nodes.csv", ":ID,n:long", nodes, i -> id(i) + "," + i);
    write("edges.csv", ":START_ID,:END_ID", nodes / 10, i -> id(10 * i) + "," + id(10 * i + 1));
    Path output = folder.resolve("output");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("kith.root"), "config", "jvm.options"),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-Xmn8m",
                "-XX:ActiveProcessorCount=2",
                "-Xlog:class+load:file=classes",
                "-Duser.home=" + Files.createDirectory(folder.resolve("home")),
                "-cp",
                System.getProperty("java.class.path"),
                program.getName())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(java.waitFor(5, MINUTES)).isTrue();
    } finally {
      java.destroyForcibly();
    }
    assertThat(java.exitValue()).as(Files.readString(output)).isZero();
    return Files.readAllLines(output);
  }

  private static String id(int node) {
    return PADDING + node;
  }

  private void write(String name, String header, int rows, IntFunction<String> row)
      throws Exception {
    Stream<String> lines = Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row));
    Files.write(folder.resolve(name), lines.toList());
  }
}
