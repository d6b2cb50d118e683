package org.kithdb.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import org.kithdb.internal.cli.cypher.CypherCommand;
import org.kithdb.internal.cli.driver.DriverCommand;
import org.kithdb.internal.cli.files.ExportCommand;
import org.kithdb.internal.cli.files.ImportCommand;
import org.kithdb.internal.cli.server.ServeCommand;
import org.kithdb.internal.cli.server.UserCommand;
import org.kithdb.internal.cli.snb.ApplyCommand;
import org.kithdb.internal.cli.snb.BenchCommand;
import org.kithdb.internal.cli.snb.DemoCommand;
import org.kithdb.internal.cli.snb.DownloadCommand;
import org.kithdb.internal.cli.snb.GenerateCommand;
import org.kithdb.internal.cli.snb.LoadCommand;
import org.kithdb.internal.cli.snb.ValidateCommand;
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
    footer = {"", "Examples:", "  kith demo", "  kith cypher db", "  kith import --help"},
    scope = ScopeType.INHERIT,
    sortOptions = false,
    versionProvider = Kith.Version.class,
    subcommands = {
      DemoCommand.class,
      GenerateCommand.class,
      DownloadCommand.class,
      LoadCommand.class,
      ApplyCommand.class,
      ImportCommand.class,
      InfoCommand.class,
      CypherCommand.class,
      CallCommand.class,
      ServeCommand.class,
      UserCommand.class,
      CheckCommand.class,
      BackupCommand.class,
      ExportCommand.class,
      ValidateCommand.class,
      BenchCommand.class,
      DriverCommand.class,
      CompletionCommand.class
    })
public final class Kith {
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
        commandLine()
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

  static CommandLine commandLine() {
    return new CommandLine(new Kith())
        .registerConverter(LocalDate.class, Kith::day)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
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
