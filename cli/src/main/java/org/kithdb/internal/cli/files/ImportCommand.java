package org.kithdb.internal.cli.files;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.copy.CopyReport;
import org.kithdb.internal.cli.copy.Counts;
import org.kithdb.internal.cli.copy.GraphCopy;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.loader.DateOrder;
import org.kithdb.loader.Import;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Column;
import org.kithdb.schema.Type;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith import}. */
@Command(
    name = "import",
    description = "Import CSV, Parquet, JSON, Excel or GraphML files, or copy a running Neo4j.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  kith import db --nodes City=cities.csv --edges ROAD=City,City,roads.csv",
      "  kith import db --nodes header.csv,part1.csv.gz --edges relationships.csv",
      "  kith import db --schema exported/schema.yaml",
      "  kith import db --from bolt://localhost:7687 --user neo4j"
    })
public final class ImportCommand extends KithCommand {
  private static final int MOST_LISTED = 200;
  private static final Pattern LINK = Pattern.compile("([^=]+)=([^.]+)\\.(.+),([^,]+)");

  private enum DecimalMark {
    POINT,
    COMMA
  }

  @Parameters(index = "0", paramLabel = "DB", description = "The database's folder.")
  private Path database;

  @Option(
      names = "--nodes",
      paramLabel = "LABEL=FILE",
      description = "A file of nodes, or its parts with commas between them. A:B gives two labels.")
  private List<String> nodes = new ArrayList<>();

  @Option(
      names = "--edges",
      paramLabel = "TYPE=SOURCE,TARGET,FILE",
      description = "A file of edges, after the labels of the nodes that they join.")
  private List<String> edges = new ArrayList<>();

  @Option(
      names = "--graphml",
      paramLabel = "FILE",
      description = "The nodes and edges of a .graphml file.")
  private @Nullable Path graphMl;

  @Option(
      names = "--sheet",
      paramLabel = "LABEL=NAME",
      description = "The sheet of a label or a type, in a workbook that has several.")
  private Map<String, String> sheets = new LinkedHashMap<>();

  @Option(
      names = "--link",
      paramLabel = "TYPE=LABEL.COLUMN,TARGET",
      description = "Edges from a foreign key in a file of nodes.")
  private List<String> links = new ArrayList<>();

  @Option(
      names = "--merge",
      description =
          "Update the nodes whose keys are there already, and leave out the edges that are.")
  private boolean merges;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "A schema in YAML, which may list the files too.")
  private @Nullable Path schema;

  @Option(
      names = "--key",
      paramLabel = "LABEL=COLUMN",
      description = "The column of a label's key. Default: the first.")
  private Map<String, String> keys = new LinkedHashMap<>();

  @Option(
      names = "--ends",
      paramLabel = "TYPE=FROM,TO",
      description =
          "The columns of a type's ends. Default: source and target, or the like; else the first two.")
  private Map<String, String> ends = new LinkedHashMap<>();

  @Option(
      names = "--type",
      paramLabel = "LABEL.COLUMN=TYPE",
      description =
          "A column's type: boolean, int, long, double, date, datetime, string, list, any.")
  private Map<String, Type> types = new LinkedHashMap<>();

  @Option(
      names = "--columns",
      paramLabel = "LABEL=NAME,NAME",
      description = "The columns of a label's or a type's files, which have no header.")
  private Map<String, String> columnNames = new LinkedHashMap<>();

  @Option(
      names = "--rename",
      paramLabel = "LABEL.COLUMN=NAME",
      description = "Another name for a column.")
  private Map<String, String> renamed = new LinkedHashMap<>();

  @Option(names = "--ignore", paramLabel = "LABEL.COLUMN", description = "A column to leave out.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates cells. Default: whichever of , ; | and tab fits.")
  private @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read 01/02/2024.")
  private @Nullable DateOrder dateOrder;

  @Option(names = "--decimal", paramLabel = "point|comma", description = "How to read 1,234.")
  private @Nullable DecimalMark decimal;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "What else means no value, such as NA. It may be repeated.")
  private List<String> nullTexts = new ArrayList<>();

  @Option(
      names = "--skip-lines",
      paramLabel = "N",
      description = "How many lines stand above the header. Default: those of a title.")
  private @Nullable Integer skippedLines;

  @Option(
      names = "--day-zero",
      paramLabel = "DATE",
      description = "The day from which a date such as 43861 counts. In spreadsheets: 1899-12-30.")
  private @Nullable String dayZero;

  @Option(
      names = "--keep-all-rows",
      description = "Import even the rows that hold totals or repeat the header.")
  private boolean keepsAllRows;

  @Option(names = "--skip-bad-rows", description = "Go on past bad rows, and write them to a file.")
  private boolean skipsBadRows;

  @Option(
      names = "--bad-rows",
      paramLabel = "FILE",
      description = "That file. Default: DB-bad-rows.txt.")
  private @Nullable String badRows;

  @Mixin private SourceOption source;
  @Mixin private MemoryLimitOption memory;

  @Override
  protected void run() throws IOException {
    if (source.isGiven()) {
      copySource();
    } else {
      importFiles();
    }
  }

  private void copySource() throws IOException {
    long start = System.nanoTime();
    CopyReport report =
        new GraphCopy(source.server(), source.databaseName(), options(), TerminalProgress.on(err()))
            .into(database);
    Counts counts = report.counts();
    printCounts("Label", "Nodes", counts.labels());
    printCounts("Type", "Edges", counts.types());
    out()
        .printf(
            "The counts agree with the source's. Copied %s %s and %s.%n",
            Quantities.count(report.indexes()),
            report.indexes() == 1 ? "index" : "indexes",
            Quantities.count(report.constraints(), "constraint"));
    report.omissions().forEach(omission -> err().println("Warning: " + Printable.of(omission)));
    printTotals(counts.nodes(), counts.edges(), start);
  }

  private Options options() {
    return memory.applyTo(Options.defaults());
  }

  private void printCounts(String kind, String unit, Map<String, Long> counts) {
    if (counts.isEmpty()) {
      return;
    }
    var table = new TextTable().left(kind).right(unit);
    counts.entrySet().stream()
        .limit(MOST_LISTED)
        .forEach(count -> table.add(count.getKey(), Quantities.count(count.getValue())));
    out().println(table);
    printRest(counts.keySet(), "more " + kind.toLowerCase(Locale.ROOT));
  }

  private void importFiles() throws IOException {
    long start = System.nanoTime();
    ImportReport report = describeImport().into(database);
    var table = new TextTable().left("Table").right("Added").left("Properties");
    for (ImportReport.Table added : report.tables().stream().limit(MOST_LISTED).toList()) {
      String columns =
          added.columns().stream()
              .limit(MOST_LISTED)
              .map(c -> describe(c, added))
              .collect(joining(", "));
      table.add(
          added.name(),
          Quantities.count(added.rows()),
          added.columns().size() > MOST_LISTED ? columns + ", ..." : columns);
    }
    out().println(table);
    printRest(report.tables(), "more table");
    report.remarks().stream()
        .limit(MOST_LISTED)
        .forEach(remark -> out().println(Printable.of(remark)));
    printRest(report.remarks(), "more remark");
    if (report.skippedRows() > 0) {
      out()
          .printf(
              "Skipped %s: see %s.%n",
              Quantities.count(report.skippedRows(), "bad row"), badRowsFile());
    }
    printTotals(added(report, false), added(report, true), start);
  }

  private void printTotals(long nodeCount, long edgeCount, long start) {
    out()
        .printf(
            "Imported %s and %s into %s in %s.%n",
            Quantities.count(nodeCount, "node"),
            Quantities.count(edgeCount, "edge"),
            database,
            Quantities.seconds(Duration.ofNanos(System.nanoTime() - start)));
  }

  private void printRest(Collection<?> all, String noun) {
    if (all.size() > MOST_LISTED) {
      out().printf("And %s.%n", Quantities.count(all.size() - MOST_LISTED, noun));
    }
  }

  private Import describeImport() {
    require(
        schema != null || graphMl != null || !nodes.isEmpty() || !edges.isEmpty(),
        "Give something to import: --nodes, --edges, --schema or --from.");
    var job =
        new Import().memoryLimit(options().memoryLimit()).progress(TerminalProgress.on(err()));
    describeColumns(job);
    if (merges) {
      job.merge();
    }
    describeFiles(job);
    for (String argument : nodes) {
      FilesArgument files = parse(argument, false);
      job.nodes(files.name(), files.paths());
    }
    for (String argument : edges) {
      FilesArgument files = parse(argument, true);
      job.edges(files.name(), files.source(), files.target(), files.paths());
    }
    if (graphMl != null) {
      require(
          graphMl.toString().toLowerCase(Locale.ROOT).contains(".graphml"),
          "The name of a GraphML file ends in .graphml. Rename it.");
      job.nodes(null, graphMl).edges(null, null, null, graphMl);
    }
    sheets.forEach(job::sheet);
    keys.forEach(job::key);
    types.forEach(job::type);
    ends.forEach(
        (type, columns) -> {
          String[] pair = columns.split(",", -1);
          require(pair.length == 2, "--ends takes two columns, as in --ends ROAD=from,to.");
          job.ends(type, pair[0], pair[1]);
        });
    if (skippedLines != null) {
      require(skippedLines >= 0, "--skip-lines cannot be negative.");
      job.skipLines(skippedLines);
    }
    require(skipsBadRows || badRows == null, "--bad-rows goes with --skip-bad-rows.");
    if (skipsBadRows) {
      job.skipBadRows(badRowsFile());
    }
    if (schema != null && Files.isDirectory(schema)) {
      throw new KithException(schema + " is a folder. --schema names a YAML file.");
    }
    return schema == null ? job : job.schema(schema);
  }

  private FilesArgument parse(String argument, boolean ofEdges) {
    try {
      return FilesArgument.parse(argument, ofEdges);
    } catch (IllegalArgumentException wrong) {
      throw wrongUsage(String.valueOf(wrong.getMessage()));
    }
  }

  private void describeColumns(Import job) {
    nullTexts.forEach(job::nullText);
    columnNames.forEach((input, names) -> job.columns(input, names.split(",", -1)));
    renamed.forEach(job::rename);
    ignored.forEach(job::ignore);
    for (String argument : links) {
      Matcher link = LINK.matcher(argument);
      require(
          link.matches(),
          "--link takes four names, as in --link PLACED_BY=Order.customerId,Customer.");
      job.link(link.group(1), link.group(2), link.group(3), link.group(4));
    }
  }

  private void describeFiles(Import job) {
    if (delimiter != null) {
      boolean isTab = delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t");
      require(
          isTab || delimiter.length() == 1, "--delimiter takes one character, or the word tab.");
      job.delimiter(isTab ? '\t' : delimiter.charAt(0));
    }
    if (encoding != null) {
      Charset charset = Charset.forName(encoding, null);
      require(
          charset != null,
          "Java knows no encoding named " + encoding + ". Try windows-1252, ISO-8859-1 or UTF-16.");
      job.encoding(charset);
    }
    if (dayZero != null) {
      try {
        job.dayZero(LocalDate.parse(dayZero));
      } catch (DateTimeException _) {
        throw wrongUsage("--day-zero takes a date, such as 1899-12-30.");
      }
    }
    if (keepsAllRows) {
      job.keepAllRows();
    }
    if (dateOrder != null) {
      job.dateOrder(dateOrder);
    }
    if (decimal != null) {
      job.decimalComma(decimal == DecimalMark.COMMA);
    }
  }

  private Path badRowsFile() {
    return Path.of(
        badRows == null ? database.toAbsolutePath().normalize() + "-bad-rows.txt" : badRows);
  }

  private static String describe(Column column, ImportReport.Table table) {
    String role = column.name().equals(table.key()) ? " (key)" : "";
    return column.name() + " " + column.type() + (column.dictionary() ? " (dictionary)" : role);
  }

  private static long added(ImportReport report, boolean edges) {
    return report.tables().stream()
        .filter(table -> table.holdsEdges() == edges)
        .mapToLong(ImportReport.Table::rows)
        .sum();
  }
}
