package org.kithdb.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Volumes, mounts and a shell with a {@code kith} function, for tests to extend. */
public abstract class InAContainer {
  protected static final List<String> OWN_MOUNTS = List.of("unshare", "--map-root-user", "--mount");
  private static final String PRELUDE =
      """
      set -e
      kith() {
        "$JAVA_HOME/bin/java" "@$ROOT/config/jvm.options" -XX:TieredStopAtLevel=1 -Xmx128m \\
          org.kithdb.internal.cli.Kith "$@"
      }
      """;

  @TempDir protected Path folder;

  protected final Path volume(String name) throws IOException {
    return Files.createDirectories(folder.resolve(name).resolve("lost+found")).getParent();
  }

  protected final void assumeMounts() throws Exception {
    String probe = String.join(" ", OWN_MOUNTS) + " mount -t tmpfs none .";
    assumeTrue(start(List.of(), Map.of(), probe).waitFor() == 0, "No mount namespace is allowed");
  }

  protected final String succeed(List<String> wrapper, Map<String, String> variables, String script)
      throws Exception {
    Process shell = start(wrapper, variables, script);
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as(output).isZero();
    return output;
  }

  private Process start(List<String> wrapper, Map<String, String> variables, String script)
      throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(List.of("bash", "-c", PRELUDE + script));
    var shell = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    shell.environment().put("ROOT", System.getProperty("kith.root"));
    shell.environment().putAll(variables);
    return shell.start();
  }
}
