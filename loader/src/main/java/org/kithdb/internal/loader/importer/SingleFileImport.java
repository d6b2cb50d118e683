package org.kithdb.internal.loader.importer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.kithdb.Database;
import org.kithdb.internal.engine.LargeWrite;
import org.kithdb.internal.graph.CsvImports;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.ImportReport;
import org.kithdb.loader.Progress;

/** The import of one CSV file into an open database, which its caller can keep from committing. */
public record SingleFileImport(Input input, Settings settings, Progress progress) {
  private static final int LONGEST_LOG_RECORD = 64 << 20;
  private static final SchemaFile NO_SCHEMA = new SchemaFile(List.of(), List.of(), List.of());

  /** Asks {@code commits} once all rows are in, and rolls back unless it agrees. */
  public ImportReport into(Database database, BooleanSupplier commits) throws IOException {
    try (var write = LargeWrite.begin(database, LONGEST_LOG_RECORD)) {
      GraphWriter graph = write.graph();
      List<Input> inputs = NodeLabels.place(List.of(input), graph.schema(), settings);
      ImportReport report;
      try (var run = new ImportRun(settings, inputs, progress, Long.MAX_VALUE)) {
        graph.declare(run.plan(graph.schema(), graph, NO_SCHEMA));
        run.load(new LiveGraph(graph, () -> {}));
        report = run.report();
      }
      if (commits.getAsBoolean()) {
        write.commit();
      }
      return report;
    }
  }

  /** The header and the first rows, split as the import splits them. */
  public CsvImports.Sample sample(int rows) throws IOException {
    InputPart part = PartFinder.of(input, settings, new ArrayList<>()).getFirst();
    return new CsvImports.Sample(
        part.layout().header,
        new DelimitedFile(part.file, part.format())
            .preview(rows).stream().map(row -> row.cells()).toList());
  }
}
