package org.kithdb.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import org.kithdb.cli.output.Printable;
import org.kithdb.error.KithException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into one message and an exit status. Only a bug gets a stack trace. */
final class Failures {
  private Failures() {}

  static int report(Throwable failure, PrintWriter err) {
    // Picocli wraps an error, and a future wraps what its task threw.
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message =
          switch (cause) {
            case KithException known -> known.getMessage();
            case UncheckedIOException io -> describe(Objects.requireNonNull(io.getCause()));
            case IOException io -> describe(io);
            case OutOfMemoryError _ -> "Java ran out of memory. Give it more: KITH_OPTS=-Xmx8g.";
            default -> null;
          };
      if (message != null) {
        print(message, err);
        return ExitCode.SOFTWARE;
      }
    }
    err.println("kith: this is a bug in Kith. Please report it with the trace below.");
    failure.printStackTrace(err);
    return ExitCode.SOFTWARE;
  }

  static int reportUsage(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    PrintWriter err = command.getErr();
    print(String.valueOf(wrong.getMessage()), err);
    UnmatchedArgumentException.printSuggestions(wrong, err);
    if (command.getSubcommands().isEmpty()) {
      err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
    } else {
      command.usage(err);
    }
    return ExitCode.USAGE;
  }

  /** The JDK's commonest file errors carry only a path, and leave the reason to their class. */
  private static String describe(IOException failure) {
    return Objects.requireNonNullElse(failure.getMessage(), "A file operation failed")
        + switch (failure) {
          case NoSuchFileException _ -> ": no such file or folder.";
          case AccessDeniedException _ -> ": permission denied.";
          case NotDirectoryException _ -> ": not a folder.";
          case FileAlreadyExistsException _ -> ": already exists.";
          case DirectoryNotEmptyException _ -> ": the folder is not empty.";
          default -> "";
        };
  }

  private static void print(String message, PrintWriter err) {
    err.println("kith: " + Printable.lines(message));
  }
}
