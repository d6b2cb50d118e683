package org.kithdb.internal.bench.bi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.snb.bi.Cascade;
import org.kithdb.internal.snb.data.BiLayout;
import org.kithdb.internal.snb.data.BiTable;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.HeldRows;
import org.kithdb.internal.snb.data.rows.NodeKind;
import org.kithdb.schema.Relation;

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
  public void applyTo(Database database) {
    var layout = new BiLayout(data, database.schema());
    List<Part> inserts = parse("inserts", layout.dynamicTables());
    List<Part> deletes = parse("deletes", layout.deleteTables());
    database.update(
        tx -> {
          insert(tx, inserts, layout.requirements());
          delete(tx, deletes);
        });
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

  private static void insert(WriteTx tx, List<Part> parts, List<BiLayout.Requirement> required) {
    List<Added> added = new ArrayList<>();
    for (Part part : parts) {
      switch (part.table()) {
        case BiTable.OfNodes nodes -> added.addAll(addNodes(tx, nodes.kind(), part.rows()));
        case BiTable.OfEdges edges ->
            part.rows()
                .forEach(it -> it.addEdges(tx, edges.relation(), edges.source(), edges.target()));
      }
    }
    for (BiLayout.Requirement link : required) {
      added.stream()
          .filter(it -> it.kind().equals(link.kind()))
          .forEach(it -> it.rows().requireLinks(tx, it.nodes(), link.relation(), link.remedy()));
    }
  }

  /** Links come last, as a reply may stand before its parent. */
  private static List<Added> addNodes(WriteTx tx, NodeKind kind, List<HeldRows> rows) {
    List<Added> added = new ArrayList<>();
    rows.forEach(it -> added.add(new Added(kind, it, it.addNodes(tx, kind))));
    added.forEach(it -> it.rows().addLinks(tx, it.nodes()));
    return added;
  }

  private static void delete(WriteTx tx, List<Part> parts) {
    var cascade = new Cascade(tx);
    for (Part part : parts) {
      for (HeldRows rows : part.rows()) {
        for (int row = 0; row < rows.size(); row++) {
          switch (part.table()) {
            case BiTable.OfNodes nodes -> {
              var id = (Field.End) nodes.fields().getLast();
              cascade.delete(nodes.kind().table(), rows.find(tx, row, id));
            }
            case BiTable.OfEdges edges -> {
              int source = rows.find(tx, row, edges.source());
              int target = rows.find(tx, row, edges.target());
              deleteEdges(tx, edges.relation(), source, target);
            }
          }
        }
      }
    }
  }

  private static void deleteEdges(WriteTx tx, Relation relation, int source, int target) {
    for (int edge; (edge = tx.findEdge(relation, source, target)) != ReadTx.NONE; ) {
      tx.deleteEdge(relation, edge);
    }
  }
}
