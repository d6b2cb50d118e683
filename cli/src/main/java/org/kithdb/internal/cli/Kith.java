package org.kithdb.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.kithdb.internal.cli.command.Failures;
import org.kithdb.internal.cli.cypher.CypherCommand;
import org.kithdb.internal.cli.files.ExportCommand;
import org.kithdb.internal.cli.files.ImportCommand;
import org.kithdb.internal.cli.server.ClusterCommand;
import org.kithdb.internal.cli.server.ServeCommand;
import org.kithdb.internal.cli.server.UserCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The {@code kith} command. It exits with 0 on success, 1 on failure and 2 on wrong usage. */
@Command(
    name = "kith",
    description = "A property-graph database for the JVM.",
    footer = {
      "",
      "Examples:",
      "  kith import db --nodes City=cities.csv",
      "  kith cypher db",
      "  kith serve db"
    },
    scope = ScopeType.INHERIT,
    sortOptions = false,
    versionProvider = Kith.Version.class)
public final class Kith {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ImportCommand.class,
          CypherCommand.class,
          ServeCommand.class,
          InfoCommand.class,
          CallCommand.class,
          ExportCommand.class,
          AlterCommand.class,
          UserCommand.class,
          ClusterCommand.class,
          CheckCommand.class,
          BackupCommand.class,
          CompactCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show Kith's version.")
  boolean version;

  private Kith() {}

  /** Runs one command on the process's own streams, in UTF-8, and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
  }

  /** Runs one command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    int status =
        commandLine(arguments)
            .setOut(out)
            .setErr(err)
            .setParameterExceptionHandler((wrong, _) -> Failures.reportUsage(wrong))
            .setExecutionExceptionHandler((failure, _, _) -> Failures.report(failure, err))
            .execute(arguments);
    if (out.checkError()) {
      err.println("kith: the output could not be written in full.");
      status = ExitCode.SOFTWARE;
    }
    err.flush();
    return status;
  }

  /** The commands that these arguments may need: with no arguments, all of them. */
  public static CommandLine commandLine(String... arguments) {
    var kith = new CommandLine(new Kith());
    // Picocli reflects on every command it is given, which costs start-up time.
    Optional<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> arguments.length > 0 && isNamed(type, arguments[0]))
            .filter(type -> type != CompletionCommand.class)
            .findFirst();
    if (named.isPresent()) {
      kith.addSubcommand(named.get());
    } else {
      COMMANDS.forEach(kith::addSubcommand);
      CommandGroups.addTo(kith);
    }
    return kith.registerConverter(LocalDate.class, Kith::day)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static boolean isNamed(Class<?> command, String name) {
    return Objects.requireNonNull(command.getAnnotation(Command.class)).name().equals(name);
  }

  private static LocalDate day(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException _) {
      throw new TypeConversionException(
          "'%s' is not a day. Write it as 2012-12-05.".formatted(text));
    }
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Kith.class.getPackage().getImplementationVersion();
      return new String[] {"kith " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
