package org.kithdb.internal.cli.server;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.server.ServerOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Starts a cluster on this machine. Each member is a process, so that one can be killed. */
@Command(
    name = "demo",
    description = "Run three members on this machine, until Ctrl-C.",
    footer = {"", "Example: kith cluster demo trio"})
final class ClusterDemoCommand extends KithCommand {
  private static final List<String> NAMES = List.of("a", "b", "c");
  private static final int BOLT_OFFSET =
      ServerOptions.DEFAULT_BOLT_PORT - ServerOptions.DEFAULT_PORT;
  private static final int MEMBERS_OFFSET = 7700 - ServerOptions.DEFAULT_PORT;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      description = "Holds the folders a, b and c. The first may have a database already.")
  private Path folder;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description =
          "The first member's. Default: 7474, with 7687 for Bolt and 7700 for members. All move with it.")
  private int port = ServerOptions.DEFAULT_PORT;

  @Override
  protected void run() throws IOException {
    requireRange("--port", port, 1, 0xFFFF - MEMBERS_OFFSET - NAMES.size());
    CompletableFuture<?> stop = StopSignal.await();
    List<Process> members = new ArrayList<>();
    try {
      for (int i = 0; i < NAMES.size(); i++) {
        List<String> arguments = arguments(i);
        members.add(start(arguments));
        out()
            .printf(
                "Process %d is: kith %s%n", members.getLast().pid(), String.join(" ", arguments));
      }
      out()
          .printf(
              "Drivers connect to neo4j://localhost:%d. Kill the leader, and watch 'kith cluster status'.%n",
              port + BOLT_OFFSET);
      CompletableFuture.anyOf(stop, ended(members)).join();
    } finally {
      members.forEach(Process::destroy);
      ended(members).join();
    }
    if (!stop.isDone() && members.stream().anyMatch(member -> member.exitValue() != 0)) {
      throw new KithException("Every member has stopped. Their messages are above.");
    }
  }

  private List<String> arguments(int member) {
    String cluster =
        IntStream.range(0, NAMES.size())
            .mapToObj(i -> "%s=localhost:%d".formatted(NAMES.get(i), port + MEMBERS_OFFSET + i))
            .collect(Collectors.joining(","));
    String name = NAMES.get(member);
    return List.of(
        "serve",
        folder.resolve(name).toAbsolutePath().toString(),
        "--member",
        name,
        "--cluster",
        cluster,
        "--port",
        Integer.toString(port + member),
        "--bolt-port",
        Integer.toString(port + BOLT_OFFSET + member));
  }

  private Process start(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            spec.root().userObject().getClass().getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command).inheritIO().start();
  }

  private static CompletableFuture<?> ended(List<Process> members) {
    return CompletableFuture.allOf(
        members.stream().map(Process::onExit).toArray(CompletableFuture<?>[]::new));
  }
}
