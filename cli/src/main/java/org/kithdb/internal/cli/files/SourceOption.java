package org.kithdb.internal.cli.files;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cli.bolt.BoltServer;
import org.kithdb.internal.cli.command.LoginOption;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that make an import copy a server, in place of reading files. */
final class SourceOption {
  @Spec private CommandSpec own;

  @Option(
      names = "--from",
      paramLabel = "URL",
      description = "Copy the Neo4j or the Kith there, such as bolt://localhost:7687.")
  private @Nullable String url;

  @Mixin private LoginOption login;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "The database to copy. Default: the server's own choice.")
  private @Nullable String databaseName;

  /** Whether there is a {@code --from}. Refuses the options that would otherwise be ignored. */
  boolean isGiven() {
    for (OptionSpec option : own.commandLine().getParseResult().matchedOptions()) {
      String name = option.longestName();
      boolean isOwn = own.findOption(name) != null;
      if (url == null && isOwn) {
        throw refusal(name + " needs --from.");
      }
      if (url != null && !isOwn && !name.equals("--memory-limit")) {
        throw refusal(name + " is for files. Leave it out, or drop --from.");
      }
    }
    if ("".equals(databaseName)) {
      throw refusal("--database needs a name.");
    }
    return url != null;
  }

  BoltServer server() {
    return BoltServer.at(requireNonNull(url), login, this::refusal);
  }

  @Nullable String databaseName() {
    return databaseName;
  }

  private ParameterException refusal(String message) {
    return new ParameterException(own.commandLine(), message);
  }
}
