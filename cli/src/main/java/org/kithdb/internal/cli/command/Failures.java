package org.kithdb.internal.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.kithdb.client.CallException;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cli.output.Printable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into one message and an exit status. Only a bug gets a stack trace. */
public final class Failures {
  private Failures() {}

  /** Prints a failure, and returns the status to exit with. */
  public static int report(Throwable failure, PrintWriter err) {
    // Picocli wraps an error, and a future wraps what its task threw.
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message =
          switch (cause) {
            case KithException known -> known.getMessage();
            case CallException remote -> remote.getMessage();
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

  /** Prints what is wrong with the arguments, and returns the status to exit with. */
  public static int reportUsage(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    PrintWriter err = command.getErr();
    print(explain(wrong), err);
    if (command.getSubcommands().isEmpty() || wrong instanceof UnmatchedArgumentException) {
      err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
    } else {
      command.usage(err);
    }
    return ExitCode.USAGE;
  }

  private static String explain(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    // Picocli complains of a missing argument before the mistyped option that explains it.
    List<String> unmatched =
        wrong instanceof UnmatchedArgumentException stray
            ? stray.getUnmatched()
            : command.getUnmatchedArguments();
    if (!unmatched.isEmpty()) {
      String typed = unmatched.getFirst();
      if (typed.startsWith("-")) {
        String option = typed.split("=", 2)[0];
        List<String> options =
            command.getCommandSpec().options().stream().map(OptionSpec::longestName).toList();
        return "There is no option \"%s\".%s".formatted(option, Suggestion.of(option, options));
      }
      Set<String> commands = command.getSubcommands().keySet();
      if (!commands.isEmpty()) {
        return "There is no command \"%s\".%s".formatted(typed, Suggestion.of(typed, commands));
      }
    }
    return String.valueOf(wrong.getMessage());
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
