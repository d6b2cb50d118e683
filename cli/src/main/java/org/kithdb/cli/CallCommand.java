package org.kithdb.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.binding.Suggestion;
import org.kithdb.cli.output.RowFormat;
import org.kithdb.procedure.Plugins;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Procedures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "call",
    description = "Run a procedure, or list the procedures.",
    footer = {
      "",
      "Examples:",
      "  kith call db",
      "  kith call db ic13 person1Id=1 person2Id=2 --format json",
      "  kith call db nearby city=Lyon km=400 --plugins plugins"
    })
final class CallCommand extends KithCommand {
  /** A row of the list of procedures. */
  record Listed(String procedure, String description, String parameters) {}

  @Mixin private ExistingDatabase existing;

  @Parameters(index = "1", arity = "0..1", paramLabel = "PROCEDURE", description = "What to run.")
  private @Nullable String name;

  @Parameters(
      index = "2..*",
      paramLabel = "NAME=VALUE",
      description = "Its parameters. A list is a,b,c or a JSON array.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), json, csv, or spreadsheet: CSV with no formulas.")
  private RowFormat format = RowFormat.TABLE;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of jars with more procedures.")
  private @Nullable Path pluginFolder;

  @Mixin private MemoryLimitOption memory;

  @Override
  protected void run() throws IOException {
    ClassLoader builtIn = getClass().getClassLoader();
    if (pluginFolder == null) {
      run(Procedures.load(builtIn));
    } else {
      try (Plugins plugins = Plugins.load(pluginFolder, builtIn)) {
        run(plugins.procedures());
      }
    }
  }

  private void run(Procedures procedures) throws IOException {
    if (name == null) {
      list(procedures);
    } else {
      execute(find(procedures, name));
    }
  }

  private void list(Procedures procedures) throws IOException {
    List<Listed> rows =
        procedures.all().stream()
            .map(p -> new Listed(p.name(), p.description(), Arguments.signature(p.parameters())))
            .toList();
    format.print(Listed.class, rows, out());
  }

  private Procedure<?, ?> find(Procedures procedures, String wanted) {
    List<String> names = procedures.all().stream().map(Procedure::name).toList();
    return procedures
        .find(wanted)
        .orElseThrow(
            () ->
                wrongUsage(
                    "There is no procedure \"%s\".%s 'kith call DB' lists them."
                        .formatted(wanted, Suggestion.of(wanted, names))));
  }

  private <P extends Record, R extends Record> void execute(Procedure<P, R> procedure)
      throws IOException {
    P parameters;
    try {
      parameters = Arguments.parse(procedure.parameters(), assignments);
    } catch (Arguments.Refused refused) {
      throw wrongUsage(
          "%s%n%s takes: %s"
              .formatted(
                  refused.getMessage(),
                  procedure.name(),
                  Arguments.signature(procedure.parameters())));
    }
    try (Database database = existing.open(memory.applyTo(Options.defaults()))) {
      format.print(procedure.row(), database.prepare(procedure).call(parameters), out());
    }
  }
}
