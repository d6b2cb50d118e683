package org.kithdb.internal.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.client.CallResult;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.KithClient;
import org.kithdb.client.RemoteProcedure;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.binding.Signature;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.command.ServerOption;
import org.kithdb.internal.cli.output.RowFormat;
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
      "  kith call db nearby city=Lyon km=400 --plugins plugins",
      "  kith call --url kith://localhost:7474 neighbours key=Lyon"
    })
final class CallCommand extends KithCommand {
  /** A row of the list of procedures. */
  record Listed(String procedure, String description, String parameters) {}

  @Parameters(
      paramLabel = "DB PROCEDURE NAME=VALUE",
      description =
          "The database's folder, left out with --url; what to run; and its parameters. A list is a,b,c or a JSON array.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table (the default), json, csv, spreadsheet, or raw: CSV with no guard before formulas.")
  private RowFormat format = RowFormat.TABLE;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of jars with more procedures.")
  private @Nullable Path pluginFolder;

  @Mixin private MemoryLimitOption memory;
  @Mixin private ReadOnlyOption readOnly;
  @Mixin private ServerOption server;

  @Override
  protected void run() throws IOException {
    if (server.isGiven()) {
      require(!readOnly.isGiven(), "--read-only is for a folder, and not for a server's --url.");
      runOnServer();
      return;
    }
    require(!words.isEmpty(), "Give the database's folder, DB, or a server's --url.");
    Path folder = Path.of(words.removeFirst());
    if (words.isEmpty()) {
      ExistingDatabase.require(folder);
    }
    ClassLoader builtIn = getClass().getClassLoader();
    try (Plugins plugins = pluginFolder == null ? null : Plugins.load(pluginFolder, builtIn)) {
      Procedures procedures = plugins == null ? Procedures.load(builtIn) : plugins.procedures();
      run(
          procedures.all().stream().map(CallCommand::signature).toList(),
          (name, given) -> execute(folder, procedures.find(name).orElseThrow(), given));
    }
  }

  private void runOnServer() throws IOException {
    try (KithClient client = server.connect()) {
      run(
          client.procedures().stream().map(CallCommand::signature).toList(),
          (name, given) -> rows(client.call(name, given)));
    } catch (CallException e) {
      throw e.code() == ErrorCode.BAD_REQUEST ? wrongUsage(String.valueOf(e.getMessage())) : e;
    }
  }

  private void run(List<Signature> known, BiFunction<String, Map<String, Object>, Rows> caller)
      throws IOException {
    if (words.isEmpty()) {
      List<Listed> listed =
          known.stream()
              .map(p -> new Listed(p.name(), p.description(), Field.signature(p.parameters())))
              .toList();
      format.print(Rows.of(Listed.class, listed), out());
      return;
    }
    Signature wanted = find(known, words.removeFirst());
    try {
      format.print(caller.apply(wanted.name(), Arguments.parse(wanted.parameters(), words)), out());
    } catch (BindingException refused) {
      throw wrongUsage(
          "%s%n%s takes: %s%s"
              .formatted(
                  refused.getMessage(),
                  wanted.name(),
                  Field.signature(wanted.parameters()),
                  explain(wanted.parameters())));
    }
  }

  private static String explain(List<Field> parameters) {
    return parameters.stream()
        .filter(it -> !it.description().isEmpty())
        .map(it -> "%n  %s: %s".formatted(it.name(), it.description()))
        .collect(joining());
  }

  private Signature find(List<Signature> known, String wanted) {
    List<String> names = known.stream().map(Signature::name).toList();
    require(
        names.contains(wanted),
        "There is no procedure \"%s\".%s 'kith call DB' lists them."
            .formatted(wanted, Suggestion.of(wanted, names)));
    return known.get(names.indexOf(wanted));
  }

  private <P extends Record, R extends Record> Rows execute(
      Path folder, Procedure<P, R> procedure, Map<String, Object> given) {
    P parameters = RecordShape.of(procedure.parameters()).bind(given);
    try (Database database = ExistingDatabase.open(folder, memory.applyTo(readOnly.options()))) {
      return Rows.of(procedure.row(), database.prepare(procedure).call(parameters));
    }
  }

  private static Signature signature(Procedure<?, ?> procedure) {
    return Signature.of(
        procedure.name(),
        procedure.description(),
        procedure instanceof Procedure.Write,
        procedure.parameters(),
        procedure.row());
  }

  private static Signature signature(RemoteProcedure procedure) {
    return new Signature(
        procedure.name(),
        procedure.description(),
        procedure.writes(),
        fields(procedure.parameters()),
        fields(procedure.columns()));
  }

  private static List<Field> fields(List<RemoteProcedure.Field> remote) {
    return remote.stream().map(it -> new Field(it.name(), it.type(), it.optional(), "")).toList();
  }

  private static Rows rows(CallResult result) {
    return new Rows(result.columns(), result.rows());
  }
}
