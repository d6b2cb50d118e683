package org.kithdb.internal.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.Database;
import org.kithdb.Footprint;
import org.kithdb.ReadTx;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "info",
    description = "Show a database's tables, counts and size.",
    footer = {"", "Example: kith info db"})
final class InfoCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() {
    try (Database database = existing.open(readOnly.options())) {
      TextTable nodes = database.read(tx -> describe("Nodes", tx.schema().tables(), tx));
      TextTable edges = database.read(tx -> describe("Edges", tx.schema().relations(), tx));
      long commit = database.read(ReadTx::commitNumber);
      Footprint footprint = database.footprint();
      out().println(nodes);
      out().println(edges);
      out()
          .printf(
              "Commit %s. The graph takes %s, and its files %s.%n",
              Quantities.count(commit),
              Quantities.bytes(footprint.graphBytes()),
              Quantities.bytes(footprint.diskBytes()));
    }
  }

  private static TextTable describe(String kind, List<? extends Table> tables, ReadTx tx) {
    var text = new TextTable().left(kind).right("Count").left("Properties");
    for (Table table : tables) {
      String properties = table.properties().stream().map(Property::name).collect(joining(", "));
      long removed = table instanceof NodeTable nodes ? withoutMainLabel(nodes, tx) : 0;
      text.add(name(table), Quantities.count(tx.count(table) - removed), properties);
      if (removed > 0) {
        text.add("(formerly " + table.name() + ")", Quantities.count(removed), properties);
      }
    }
    return text;
  }

  private static long withoutMainLabel(NodeTable table, ReadTx tx) {
    return table.labels().stream()
        .filter(label -> label.name().equals(NodeTable.UNLABELLED))
        .flatMapToInt(
            label -> IntStream.range(0, tx.rowLimit(table)).filter(row -> tx.hasLabel(label, row)))
        .count();
  }

  private static String name(Table table) {
    if (table instanceof Relation edges) {
      return String.join("-", name(edges.source()), edges.type(), name(edges.target()));
    }
    return table.name().equals(NodeTable.UNLABELLED) ? "(no main label)" : table.name();
  }
}
