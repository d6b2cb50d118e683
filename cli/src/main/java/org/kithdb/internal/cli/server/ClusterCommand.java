package org.kithdb.internal.cli.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.Options;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.cluster.Detachment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs a cluster from day to day. */
@Command(
    name = "cluster",
    description = "Show a cluster's members, add and remove them, and choose the leader.",
    footer = {"", "Example: kith cluster status --url http://localhost:7474"},
    subcommands = {
      ClusterCommand.Status.class,
      ClusterCommand.Add.class,
      ClusterCommand.Remove.class,
      ClusterCommand.Transfer.class,
      ClusterCommand.Detach.class,
      ClusterDemoCommand.class
    })
public final class ClusterCommand {
  private ClusterCommand() {}

  /** A command that ends by showing the members. */
  abstract static class OnCluster extends KithCommand {
    @Mixin ClusterApi api;

    abstract JsonNode ask() throws IOException, InterruptedException;

    @Override
    protected final void run() throws IOException, InterruptedException {
      JsonNode members = ask();
      var table =
          new TextTable()
              .left("Member")
              .left("Role")
              .right("Commit")
              .right("Lag")
              .left("Address")
              .left("URL")
              .left("Version");
      for (JsonNode member : members) {
        table.add(
            Stream.of("name", "role", "commit", "lag", "address", "url", "version")
                .map(field -> Printable.of(member.path(field).asText("")))
                .toArray(String[]::new));
      }
      out().println(table);
      members.findValues("problem").stream()
          .filter(JsonNode::isTextual)
          .forEach(problem -> out().println(Printable.of(problem.asText())));
    }
  }

  @Command(
      name = "status",
      description = "List the members, with their roles and how far each is behind.",
      footer = {"", "Example: kith cluster status --url https://one:7474 --user admin"})
  static final class Status extends OnCluster {
    @Override
    JsonNode ask() throws IOException, InterruptedException {
      return api.members();
    }
  }

  @Command(
      name = "add",
      description = "Add a member that has been started on an empty folder, once it has caught up.",
      footer = {"", "Example: kith cluster add d=four:7700"})
  static final class Add extends OnCluster {
    @Parameters(paramLabel = "NAME=HOST:PORT", description = "The member, as in --cluster.")
    private String member;

    @Override
    JsonNode ask() throws IOException, InterruptedException {
      String[] parts = member.split("=", 2);
      require(parts.length == 2, "Write the member as NAME=HOST:PORT.");
      return api.change("add", Map.of("name", parts[0], "address", parts[1]));
    }
  }

  @Command(
      name = "remove",
      description = "Remove a member, which stops if it is running.",
      footer = {"", "Example: kith cluster remove c"})
  static final class Remove extends OnCluster {
    @Parameters(paramLabel = "NAME", description = "The member's name.")
    private String name;

    @Override
    JsonNode ask() throws IOException, InterruptedException {
      return api.change("remove", Map.of("name", name));
    }
  }

  @Command(
      name = "transfer",
      description = "Make another member the leader.",
      footer = {"", "Example: kith cluster transfer b"})
  static final class Transfer extends OnCluster {
    @Parameters(paramLabel = "NAME", description = "The member's name.")
    private String name;

    @Override
    JsonNode ask() throws IOException, InterruptedException {
      return api.change("transfer", Map.of("name", name));
    }
  }

  @Command(
      name = "detach",
      description = "Turn a stopped member's folder into an ordinary database, for good.",
      footer = {"", "Example: kith cluster detach db"})
  static final class Detach extends KithCommand {
    @Mixin private ExistingDatabase existing;
    @Mixin private MemoryLimitOption memory;

    @Override
    protected void run() throws IOException {
      Detachment.End end =
          Detachment.run(
              ExistingDatabase.require(existing.folder()), memory.applyTo(Options.defaults()));
      out()
          .printf(
              "%s is now an ordinary database, at term %d and commit %d.%n",
              existing.folder(), end.term(), end.commit());
    }
  }
}
