package org.kithdb.internal.cli;

import org.kithdb.CheckReport;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.graph.Census;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Rule;
import org.kithdb.schema.SearchIndex;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = "Verify a database's files, edges, keys and derived data.",
    footer = {"", "Example: kith check db --memory-limit 512M"})
final class CheckCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;
  @Mixin private MemoryLimitOption memory;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() {
    try (Database database = existing.open(memory.applyTo(readOnly.options()))) {
      CheckReport report = database.check();
      requireSound(report);
      out().print(database.read(CheckCommand::checked));
      out().printf("No faults as of commit %s.%n", Quantities.count(report.commit()));
    }
  }

  private void requireSound(CheckReport report) {
    if (report.isSound()) {
      return;
    }
    report.faults().forEach(fault -> out().println(Printable.of(fault)));
    long unlisted = report.faultCount() - report.faults().size();
    if (unlisted > 0) {
      out().printf("And %s more.%n", Quantities.count(unlisted));
    }
    throw new KithException(
        "%s is not sound (faults: %s). Restore a backup, or load the data again."
            .formatted(existing.folder(), Quantities.count(report.faultCount())));
  }

  private static TextTable checked(ReadTx tx) {
    SchemaView schema = GraphReader.of(tx).schema();
    var table = new TextTable().left("Checked").right("Count");
    table.add("Nodes, with their keys and values", Quantities.count(Census.nodeCount(tx)));
    table.add("Edges, in both directions", Quantities.count(Census.edgeCount(tx)));
    table.add("Indexes and constraints", declared(schema, Rule.class));
    table.add("Full-text and vector indexes", declared(schema, SearchIndex.class));
    table.add("Derived lists", declared(schema, DerivedList.class));
    table.add("Derived counts", declared(schema, DerivedCount.class));
    table.add("Derived roots", declared(schema, DerivedRoot.class));
    table.add("Checksums of the data file, the checkpoint and the log", "all");
    return table;
  }

  private static String declared(SchemaView schema, Class<?> kind) {
    return Quantities.count(schema.declarations(kind).size());
  }
}
