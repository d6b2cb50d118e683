package org.kithdb.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.kithdb.Database;
import org.kithdb.Footprint;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.cli.output.Quantities;
import org.kithdb.cli.output.TextTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "info",
    description = "Show a database's tables, counts and size.",
    footer = {"", "Example: kith info db"})
final class InfoCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;

  @Override
  protected void run() {
    try (Database database = existing.open(Options.defaults())) {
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
      text.add(
          table.name(),
          Quantities.count(tx.count(table)),
          table.properties().stream().map(Property::name).collect(joining(", ")));
    }
    return text;
  }
}
