package org.kithdb.internal.cli.files;

import java.nio.file.Path;
import org.kithdb.Database;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith export}. */
@Command(
    name = "export",
    description = "Write a database's graph and schema as files.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  kith export db out",
      "  kith export db out --format jsonl",
      "  kith import copy --schema out/schema.yaml"
    })
public final class ExportCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;

  @Parameters(index = "1", paramLabel = "DIR", description = "An absent or empty folder.")
  private Path folder;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "csv (the default), jsonl, parquet, graphml, spreadsheet, or raw: CSV with no guard before formulas.")
  private ExportFormat format = ExportFormat.CSV;

  @Mixin private MemoryLimitOption memory;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() {
    require(
        !folder
            .toAbsolutePath()
            .normalize()
            .startsWith(existing.folder().toAbsolutePath().normalize()),
        "DIR is inside the database's folder. Choose one outside it.");
    try (Database database = existing.open(memory.applyTo(readOnly.options()))) {
      Export export =
          database.read(tx -> Export.write(tx, folder, format, TerminalProgress.on(err())));
      out()
          .printf(
              "Exported %s and %s into %s. The %s is in %s.%n",
              Quantities.count(export.nodes(), "node"),
              Quantities.count(export.edges(), "edge"),
              folder,
              format == ExportFormat.GRAPHML ? "graph" : "schema",
              export.schemaFile());
    }
  }
}
