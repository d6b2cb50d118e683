package org.kithdb.internal.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.kithdb.Database;
import org.kithdb.Footprint;
import org.kithdb.ReadTx;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.graph.Census;
import org.kithdb.schema.NodeTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "info",
    description = "Show a database's labels, edge types, counts and size.",
    footer = {"", "Example: kith info db"})
final class InfoCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() {
    try (Database database = existing.open(readOnly.options())) {
      Census census = database.read(Census::of);
      long commit = database.read(ReadTx::commitNumber);
      Footprint footprint = database.footprint();
      out().println(nodes(census));
      out().println(edges(census));
      out()
          .printf(
              "Commit %s. The graph takes %s, and its files %s.%n",
              Quantities.count(commit),
              Quantities.bytes(footprint.graphBytes()),
              Quantities.bytes(footprint.diskBytes()));
    }
  }

  private static TextTable nodes(Census census) {
    var text = new TextTable().left("Nodes").right("Count").left("Properties");
    for (Census.NodeKind kind : census.nodes()) {
      text.add(name(kind.label()), Quantities.count(kind.count()), names(kind.properties()));
    }
    return withRest(text, census.unlistedLabels(), "rarer label");
  }

  private static TextTable edges(Census census) {
    var text = new TextTable().left("Edges").right("Count").left("Properties");
    for (Census.EdgeKind kind : census.edges()) {
      String name =
          kind.source() == null || kind.target() == null
              ? kind.type()
              : String.join("-", name(kind.source()), kind.type(), name(kind.target()));
      text.add(name, Quantities.count(kind.count()), names(kind.properties()));
    }
    return withRest(text, census.unlistedTypes(), "rarer type");
  }

  private static TextTable withRest(TextTable text, int unlisted, String noun) {
    if (unlisted > 0) {
      text.add("(and " + Quantities.count(unlisted, noun) + ")", "", "");
    }
    return text;
  }

  private static String names(List<Census.Typed> properties) {
    String rest = properties.size() == Census.MOST_NAMES ? ", ..." : "";
    return properties.stream().map(Census.Typed::name).collect(joining(", ", "", rest));
  }

  private static String name(String label) {
    return label.equals(NodeTable.UNLABELLED) ? "(no label)" : label;
  }
}
