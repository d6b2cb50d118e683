package org.kithdb.internal.cli.command;

import java.io.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import picocli.CommandLine.Option;

/** The options that log in to a server. The password is never one, as others can read arguments. */
public final class LoginOption {
  /** The options' names. */
  public static final List<String> NAMES = List.of("--user", "--trust");

  private static final String PASSWORD_VARIABLE = "KITH_PASSWORD";

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Log in to it. The password is in " + PASSWORD_VARIABLE + ", or is asked for.")
  private @Nullable String user;

  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description = "The PEM certificate to trust, for a URL with TLS.")
  private @Nullable Path trusted;

  private @Nullable String password;

  /** Who logs in, if anybody does. */
  public Optional<String> user() {
    return Optional.ofNullable(user);
  }

  /** The certificates to trust in place of the JDK's authorities. */
  public Optional<Path> trusted() {
    return Optional.ofNullable(trusted);
  }

  /** The user's password, which is asked for at most once. */
  @SuppressWarnings("SystemConsoleNull") // Java 25 gives null again where there is no terminal.
  public String password() {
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
