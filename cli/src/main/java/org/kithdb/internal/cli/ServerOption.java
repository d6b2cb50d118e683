package org.kithdb.internal.cli;

import static java.util.Objects.requireNonNull;

import java.io.Console;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.error.KithException;
import picocli.CommandLine.Option;

/** The options that send a command's calls to a server. */
public final class ServerOption {
  private static final String PASSWORD_VARIABLE = "KITH_PASSWORD";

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
      paramLabel = "PEM",
      description = "The certificate to trust, for kiths:// and https://.")
  private @Nullable Path trusted;

  private @Nullable String password;

  /** The server's address, or null to work in this process. */
  public @Nullable String url() {
    return url;
  }

  /** How to connect to it. */
  public ClientOptions options() {
    ClientOptions options = ClientOptions.defaults();
    options = trusted == null ? options : options.withTrusted(trusted);
    return user == null ? options : options.withUser(user, password());
  }

  /** Connects to it. */
  public KithClient connect() {
    return KithClient.connect(requireNonNull(url), options());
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
