package org.kithdb.internal.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import org.kithdb.error.KithException;

/** Takes a new password from a prompt or from standard input: arguments are visible to all. */
@SuppressWarnings("SystemConsoleNull") // Java 25 gives null again where there is no terminal.
final class PasswordInput {
  private PasswordInput() {}

  static String read(String user) throws IOException {
    Console console = System.console();
    if (console == null || !console.isTerminal()) {
      String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
      if (line == null) {
        throw new KithException("No password was given. Pipe one in, or run this in a terminal.");
      }
      return line;
    }
    char[] first = console.readPassword("Password for %s: ", user);
    if (first == null || !Arrays.equals(first, console.readPassword("Again: "))) {
      throw new KithException("The two passwords differ. Nothing was changed.");
    }
    return new String(first);
  }
}
