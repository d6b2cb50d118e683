package org.kithdb.internal.cli.cypher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.bolt.BoltServer;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.command.ServerOption;
import org.kithdb.internal.cli.command.Sizes;
import org.kithdb.internal.cli.command.TimeConverter;
import org.kithdb.internal.cli.output.RowFormat;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.procedure.Plugins;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** {@code kith cypher}. */
@Command(
    name = "cypher",
    description = "Run Cypher: a query, a script from standard input, or a shell.",
    footer = {
      "",
      "Examples:",
      "  kith cypher db \"CREATE (:City {name: 'Lyon'})\"",
      "  kith cypher db 'MATCH (c:City {name: $$name}) RETURN c' --param name=Lyon",
      "  kith cypher db < script.cypher",
      "  kith cypher db",
      "  kith cypher --url kith://localhost:7474 --user app"
    })
public final class CypherCommand extends KithCommand {
  private static final Duration NO_LIMIT = Duration.ofDays(365);
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "DB",
      description =
          "The database's folder, left out with --url. A write creates it if it is absent.")
  private @Nullable String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERY",
      description = "Statements, with semicolons between them. Each has its own transaction.")
  private @Nullable String second;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description =
          "A parameter. Its value is JSON if it reads as JSON, and text otherwise. @FILE.json reads it from a file.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table (the default), json, csv, spreadsheet, or raw: CSV with no guard before formulas.")
  private RowFormat format = RowFormat.TABLE;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "The longest that a transaction may take, such as 30s.")
  private @Nullable Duration timeout;

  @Option(
      names = "--query-memory",
      paramLabel = "SIZE",
      converter = QueryMemory.class,
      description =
          "The most memory for a statement, such as 512M. The default is a quarter of Java's heap.")
  private QueryOptions queryOptions = QueryOptions.defaults();

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of jars with more procedures.")
  private @Nullable Path pluginFolder;

  @Option(
      names = "--imports",
      paramLabel = "DIR",
      description = "The folder whose files LOAD CSV may read. Default: the current one.")
  private Path importFolder = Path.of("");

  @Option(
      names = "--import-host",
      paramLabel = "HOST",
      description = "A host whose URLs LOAD CSV may read.")
  private List<String> importHosts = new ArrayList<>();

  @Mixin private ServerOption server;
  @Mixin private MemoryLimitOption memory;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() throws IOException {
    if (server.isGiven()) {
      require(!readOnly.isGiven(), "--read-only is for a folder, and not for a server's --url.");
      require(second == null, "With --url, leave out DB, and give the QUERY as one argument.");
      BoltServer address = BoltServer.at(server.url(), server.login(), this::wrongUsage);
      try (var session = new RemoteSession(address, timeout)) {
        run(first, session);
      }
      return;
    }
    if (first == null) {
      throw wrongUsage("Give the database's folder, DB, or a server's --url.");
    }
    require(!first.contains("://"), "DB is a folder. Put --url before a server's URL.");
    try (Plugins plugins =
            pluginFolder == null ? null : Plugins.load(pluginFolder, getClass().getClassLoader());
        var session =
            new LocalSession(
                Path.of(first),
                memory.applyTo(readOnly.options()),
                (plugins == null ? Cypher.standard() : Cypher.of(plugins.procedures().all()))
                    .withImports(importFolder, importHosts),
                queryOptions,
                Objects.requireNonNullElse(timeout, NO_LIMIT))) {
      run(second, session);
    }
  }

  private void run(@Nullable String query, Session session) throws IOException {
    assignments.forEach(assignment -> assign(assignment, session.parameters));
    if (query == null && isTerminal()) {
      try (Terminal terminal =
          TerminalBuilder.builder().system(true).ffm(true).encoding(UTF_8).build()) {
        Path history = Path.of(System.getProperty("user.home"), ".kith_history");
        new Shell(session, format, terminal, history).run();
      }
    } else {
      runScript(query == null ? standardInput() : query, session);
    }
  }

  private void runScript(String script, Session session) throws IOException {
    List<Entry> entries = Entry.split(script);
    require(!entries.isEmpty(), "There is no statement to run. Give a QUERY, or pipe a script in.");
    new Interpreter(session, format, out(), err()).run(entries);
    if (session.inTransaction()) {
      throw new KithException(
          "The script has :begin with no :commit. That transaction was rolled back.");
    }
  }

  private void assign(String assignment, Map<String, @Nullable Object> parameters) {
    String[] parts = assignment.split("=", 2);
    require(
        parts.length == 2 && !parts[0].isEmpty(),
        "\"%s\" is not of the form NAME=VALUE.".formatted(assignment));
    require(!parameters.containsKey(parts[0]), "%s is given twice.".formatted(parts[0]));
    boolean isFile =
        parts[1].startsWith("@") && parts[1].toLowerCase(Locale.ROOT).endsWith(".json");
    parameters.put(
        parts[0], value(parts[0], isFile ? json(Path.of(parts[1].substring(1))) : parts[1]));
  }

  private static String json(Path file) {
    try {
      String text = Files.readString(file).replaceFirst("^\uFEFF", "");
      Object _ = JSON.readValue(text, Object.class);
      return text;
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new KithException(
          "%s:%s: expected one JSON value (%s). Correct the file."
              .formatted(file, line, JsonValues.complaint(e)),
          e);
    } catch (CharacterCodingException e) {
      throw new KithException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new KithException(file + " cannot be read. Check the path and the permissions.", e);
    }
  }

  private @Nullable Object value(String name, String text) {
    Object value;
    try {
      value = JSON.readValue(text, Object.class);
    } catch (StreamConstraintsException _) {
      throw wrongUsage("The JSON in %s is too long or too deeply nested.".formatted(name));
    } catch (JsonProcessingException _) {
      return text;
    }
    try (JsonParser tokens = JSON.createParser(text)) {
      tokens.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      while (tokens.nextToken() != null) {
        if (tokens.hasToken(JsonToken.VALUE_NUMBER_FLOAT)
            && Double.isInfinite(tokens.getDoubleValue())) {
          throw wrongUsage(
              "%s in %s is too large for a number. Put it in double quotes if it is text."
                  .formatted(tokens.getText(), name));
        }
      }
    } catch (IOException _) {
      throw wrongUsage("The JSON in %s has a key twice. Keep one.".formatted(name));
    }
    return value;
  }

  @SuppressWarnings("SystemConsoleNull") // Java 25 gives null again where there is no terminal.
  private static boolean isTerminal() {
    Console console = System.console();
    return console != null && console.isTerminal();
  }

  private static String standardInput() throws IOException {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(System.in.readAllBytes())).toString();
      return text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
    } catch (CharacterCodingException e) {
      throw new KithException(
          "The script is not UTF-8 text. Save it as UTF-8. Nothing was run.", e);
    }
  }

  static final class QueryMemory implements ITypeConverter<QueryOptions> {
    @Override
    public QueryOptions convert(String text) {
      long bytes = Sizes.bytes(text);
      if (bytes < 1 << 20) {
        throw new TypeConversionException("'%s' is too little. Give at least 1M.".formatted(text));
      }
      return QueryOptions.defaults().withMemoryLimit(bytes);
    }
  }
}
