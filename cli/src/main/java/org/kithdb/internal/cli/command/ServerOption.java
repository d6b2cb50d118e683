package org.kithdb.internal.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.Console;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.error.KithException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that send a command's calls to a server. */
public final class ServerOption {
  private static final String PASSWORD_VARIABLE = "KITH_PASSWORD";
  private static final List<String> REMOTE_OPTIONS = List.of("--user", "--trust");
  private static final List<String> LOCAL_OPTIONS =
      List.of(
          "--plugins",
          "--memory-limit",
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

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Log in to it. The password is in " + PASSWORD_VARIABLE + ", or is asked for.")
  private @Nullable String user;

  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description = "The PEM certificate to trust, for kiths:// and https://.")
  private @Nullable Path trusted;

  private @Nullable String password;

  /** Whether there is a {@code --url}. Refuses the options that would otherwise be ignored. */
  public boolean isGiven() {
    CommandLine line = command.commandLine();
    for (String option : url == null ? REMOTE_OPTIONS : LOCAL_OPTIONS) {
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

  /** How to connect to it. */
  public ClientOptions options() {
    ClientOptions options = ClientOptions.defaults();
    options = trusted == null ? options : options.withTrusted(trusted);
    return user == null ? options : options.withUser(user, password());
  }

  /** Connects to it. */
  public KithClient connect() {
    return KithClient.connect(url(), options());
  }

  @SuppressWarnings("SystemConsoleNull") // Java 25 gives null again where there is no terminal.
  private String password() {
    if (password == null) {
      password = System.getenv(PASSWORD_VARIABLE);
    }
    if (password == null) {
      Console console = System.console();
      char[] typed =
          console == null || !console.isTerminal() ? null : console.readPassword("Password: ");
      if (typed == null) {
        throw new KithException(
            "There is no terminal to ask for the password. Set " + PASSWORD_VARIABLE + ".");
      }
      password = new String(typed);
    }
    return password;
  }
}
