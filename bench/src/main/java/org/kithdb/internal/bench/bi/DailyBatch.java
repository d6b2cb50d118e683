package org.kithdb.internal.bench.bi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.kithdb.Database;
import org.kithdb.WriteTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.snb.data.BiLayout;
import org.kithdb.internal.snb.data.BiTable;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.HeldRows;
import org.kithdb.internal.snb.data.rows.NodeKind;
import org.kithdb.internal.snb.interactive.Language;

/** One day's inserts and deletes. */
public final class DailyBatch {
  private record Part(BiTable table, List<HeldRows> rows) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Added(NodeKind kind, HeldRows rows, int[] nodes) {}

  private final DataSet data;
  private final String folder;

  DailyBatch(DataSet data, String folder) {
    this.data = data;
    this.folder = folder;
  }

  /**
   * Parses the files, and then applies the inserts and the deletes as one durable transaction.
   *
   * @throws KithException naming the file and line of a fault, after which nothing has changed
   */
  public void applyTo(Database database, Language language) {
    var layout = new BiLayout(data, database.schema());
    List<Part> inserts = parse("inserts", layout.dynamicTables());
    List<Part> deletes = parse("deletes", layout.deleteTables());
    Function<WriteTx, BatchWriter> writers =
        language == Language.JAVA ? JavaBatchWriter::new : CypherBatchWriter::new;
    try {
      database.update(
          tx -> {
            BatchWriter writer = writers.apply(tx);
            insert(tx, writer, inserts, layout.requirements());
            delete(writer, deletes);
          });
    } catch (KithException refused) {
      if (language == Language.CYPHER) {
        // A statement cannot tell which line it failed on. Java can, and this too rolls back.
        database.update(
            tx -> {
              insert(tx, new JavaBatchWriter(tx), inserts, layout.requirements());
              throw refused;
            });
      }
      throw refused;
    }
  }

  private List<Part> parse(String kind, List<BiTable> tables) {
    List<Part> parts = new ArrayList<>();
    try (var workers = new Workers()) {
      for (BiTable table : tables) {
        List<Path> files = BiLayout.parts(data.changes(kind).resolve(table.name()).resolve(folder));
        parts.add(new Part(table, HeldRows.read(files, BiLayout.FORMAT, table.fields(), workers)));
      }
    }
    return parts;
  }

  private static void insert(
      WriteTx tx, BatchWriter writer, List<Part> parts, List<BiLayout.Requirement> required) {
    List<Added> added = new ArrayList<>();
    for (Part part : parts) {
      switch (part.table()) {
        case BiTable.OfNodes nodes -> added.addAll(addNodes(writer, nodes.kind(), part.rows()));
        case BiTable.OfEdges edges -> part.rows().forEach(it -> writer.addEdges(edges, it));
      }
    }
    for (BiLayout.Requirement link : required) {
      added.stream()
          .filter(it -> it.kind().equals(link.kind()))
          .forEach(it -> it.rows().requireLinks(tx, it.nodes(), link.relation(), link.remedy()));
    }
  }

  /** Links come last, as a reply may stand before its parent. */
  private static List<Added> addNodes(BatchWriter writer, NodeKind kind, List<HeldRows> rows) {
    List<Added> added = new ArrayList<>();
    rows.forEach(it -> added.add(new Added(kind, it, writer.addNodes(kind, it))));
    added.forEach(it -> writer.addLinks(kind, it.rows(), it.nodes()));
    return added;
  }

  private static void delete(BatchWriter writer, List<Part> parts) {
    for (Part part : parts) {
      for (HeldRows rows : part.rows()) {
        switch (part.table()) {
          case BiTable.OfNodes nodes ->
              writer.deleteNodes(nodes.kind(), (Field.End) nodes.fields().getLast(), rows);
          case BiTable.OfEdges edges -> writer.deleteEdges(edges, rows);
        }
      }
    }
  }
}
