package org.kithdb.internal.cli.command;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that send a command's calls to a server. */
public final class ServerOption {
  private static final List<String> LOCAL_OPTIONS =
      List.of(
          "--plugins",
          "--memory-limit",
          "--query-memory",
          "--imports",
          "--import-host",
          "--durability",
          "--cypher",
          "--no-derived",
          "--find-rate",
          "--do-nothing");

  @Spec private CommandSpec command;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Use the server there, such as kith://localhost:7474.")
  private @Nullable String url;

  @Mixin private LoginOption login;

  /** Whether there is a {@code --url}. Refuses the options that would otherwise be ignored. */
  public boolean isGiven() {
    CommandLine line = command.commandLine();
    for (String option : url == null ? LoginOption.NAMES : LOCAL_OPTIONS) {
      if (line.getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(
            line,
            option
                + (url == null
                    ? " needs --url."
                    : " is for a scratch database or a local one. Leave it out, or drop --url."));
      }
    }
    return url != null;
  }

  /** The server's address. */
  public String url() {
    return requireNonNull(url);
  }

  /** Who logs in to it. */
  public LoginOption login() {
    return login;
  }

  /** How to connect to it. */
  public ClientOptions options() {
    ClientOptions options = ClientOptions.defaults();
    options = login.trusted().map(options::withTrusted).orElse(options);
    Optional<String> user = login.user();
    return user.isEmpty() ? options : options.withUser(user.get(), login.password());
  }

  /** Connects to it. */
  public KithClient connect() {
    return KithClient.connect(url(), options());
  }
}
