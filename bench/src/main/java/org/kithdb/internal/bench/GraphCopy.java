package org.kithdb.internal.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.kithdb.BulkLoad;
import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/**
 * Bulk-loads one snapshot of any graph into a new database. Rows keep their order and lose their
 * gaps. Indexes and derived data are built anew.
 */
final class GraphCopy {
  private final ReadTx from;
  private final BulkLoad load;
  private final BulkWriter to;
  private final Map<String, int[]> newNodes = new HashMap<>();

  private GraphCopy(ReadTx from, BulkLoad load) {
    this.from = from;
    this.load = load;
    to = load.writer();
  }

  /** Copies what {@code from} sees into a folder that is absent or empty. */
  static void write(ReadTx from, Path folder) {
    try (BulkLoad load = BulkLoad.create(folder, from.schema().declarations())) {
      var copy = new GraphCopy(from, load);
      from.schema().tables().forEach(copy::copyNodes);
      from.schema().relations().forEach(copy::copyEdges);
      load.commit();
    }
  }

  private void copyNodes(NodeTable table) {
    NodeTable copy = load.schema().table(table.name());
    int[] rows = reserve(table, copy);
    newNodes.put(table.name(), rows);
    copyProperties(table, copy, rows);
    for (Label label : table.labels()) {
      Label copied = copy.label(label.name());
      existing(table)
          .filter(node -> from.hasLabel(label, node))
          .forEach(node -> to.setLabel(copied, rows[node]));
    }
    if (table.key().isPresent()) {
      load.indexKeys(copy);
    }
  }

  private void copyEdges(Relation relation) {
    String source = relation.source().name();
    String target = relation.target().name();
    Relation copy = load.schema().relation(source, relation.type(), target);
    int[] sources = requireNonNull(newNodes.get(source));
    int[] targets = requireNonNull(newNodes.get(target));
    int[] rows = relation.isSingle() ? sources : reserve(relation, copy);
    existing(relation)
        .forEach(
            edge -> {
              int start = sources[from.source(relation, edge)];
              int end = targets[from.target(relation, edge)];
              if (relation.isSingle()) {
                to.link(copy, start, end);
              } else {
                to.setEnds(copy, rows[edge], start, end);
              }
            });
    copyProperties(relation, copy, rows);
  }

  private void copyProperties(Table table, Table copy, int[] rows) {
    for (Property property : table.properties()) {
      if (!property.isDerived()) {
        Property copied = copy.property(property.name());
        existing(table)
            .filter(row -> !from.isNull(property, row))
            .forEach(row -> to.set(copied, rows[row], from.get(property, row)));
      }
    }
  }

  /** The new row of each old one. */
  private int[] reserve(Table table, Table copy) {
    int[] rows = new int[from.rowLimit(table)];
    int next = load.addRows(copy, from.count(table));
    for (int row : existing(table).toArray()) {
      rows[row] = next++;
    }
    return rows;
  }

  private IntStream existing(Table table) {
    return IntStream.range(0, from.rowLimit(table)).filter(row -> from.exists(table, row));
  }
}
