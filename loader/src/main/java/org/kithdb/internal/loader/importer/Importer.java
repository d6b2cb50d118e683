package org.kithdb.internal.loader.importer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.LimitException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.engine.LargeWrite;
import org.kithdb.internal.graph.GraphLoad;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.loader.bulk.NewDatabase;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.Import;
import org.kithdb.loader.ImportReport;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Schema;

/** Runs an {@link Import}: into a new database as a bulk load, or into one that exists. */
public record Importer(
    SchemaFile schema, List<Input> inputs, Settings settings, Progress progress) {
  /** A longer record is not worth keeping on Java's heap, to be written and then checkpointed. */
  private static final int LONGEST_LOG_RECORD = 64 << 20;

  /** See {@link Import#into(Path)}. */
  public ImportReport into(Path folder, Options options) throws IOException {
    if (Database.exists(folder)) {
      try (Database database = Database.open(folder, options)) {
        return into(database);
      }
    }
    SchemaView known;
    try (Database scratch = Database.inMemory()) {
      scratch.update(tx -> schema.declareEach(declaration -> tx.declare(declaration)));
      known = (SchemaView) scratch.schema();
    }
    try (var run = new ImportRun(settings, allInputs(known), progress, options.memoryLimit())) {
      List<Declaration> declarations = new ArrayList<>(schema.declarations());
      declarations.addAll(run.plan(known, null, schema));
      NewDatabase.create(
          folder, declarations, options, false, load -> run.load(new NewGraph(GraphLoad.of(load))));
      return run.report();
    }
  }

  /** See {@link Import#into(Database)}. */
  public ImportReport into(Database database) throws IOException {
    try (var write = LargeWrite.begin(database, LONGEST_LOG_RECORD)) {
      GraphWriter graph = write.graph();
      schema.declareEach(declaration -> graph.declare(declaration));
      try (var run = new ImportRun(settings, allInputs(graph.schema()), progress, Long.MAX_VALUE)) {
        graph.declare(run.plan(graph.schema(), graph, schema));
        run.load(new LiveGraph(graph, write::commit));
        return run.report();
      }
    } catch (LimitException e) {
      throw new LimitException(
          e.getMessage()
              + " An import into an existing database is one transaction. Nothing was imported.");
    }
  }

  private List<Input> allInputs(Schema known) {
    List<Input> all = new ArrayList<>();
    schema.nodeInputs().forEach(input -> all.add(Input.of(input, schema.provenance())));
    schema.edgeInputs().forEach(input -> all.add(Input.of(input, schema.provenance())));
    all.addAll(inputs);
    return NodeLabels.place(all, known, settings);
  }
}
