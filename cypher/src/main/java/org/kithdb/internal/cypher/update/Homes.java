package org.kithdb.internal.cypher.update;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Unique;

/** Chooses the table of a new node, and remembers the choices of one layout. */
final class Homes {
  private final Map<List<String>, NodeTable> chosen = new ConcurrentHashMap<>();

  private Homes() {}

  static NodeTable of(List<String> labels, Graph graph, Site site) {
    Map<List<String>, NodeTable> chosen = graph.layout().attachment(Homes.class, Homes::new).chosen;
    NodeTable table = chosen.get(labels);
    if (table != null) {
      return table;
    }
    Schema schema = graph.tx.schema();
    String label = labels.isEmpty() ? NodeTable.UNLABELLED : best(labels, schema);
    table = schema.findTable(label).orElse(null);
    if (table == null) {
      site.declare(Nodes.of(label), graph);
      return schema.table(label);
    }
    chosen.put(labels, table);
    return table;
  }

  /** The first label, unless the schema expects the node in another's table. */
  private static String best(List<String> labels, Schema schema) {
    Comparator<String> byClaim =
        Comparator.<String, Boolean>comparing(label -> isConstrained(label, schema))
            .thenComparing(
                label ->
                    schema
                        .findTable(label)
                        .map(table -> extraLabelsAmong(labels, table))
                        .orElse(0L))
            .thenComparing(label -> schema.findTable(label).flatMap(NodeTable::key).isPresent());
    return labels.stream()
        .reduce((first, second) -> byClaim.compare(first, second) >= 0 ? first : second)
        .orElseThrow();
  }

  private static boolean isConstrained(String label, Schema schema) {
    return schema.declarations().stream()
        .anyMatch(it -> it instanceof Unique unique && unique.label().equals(label));
  }

  private static long extraLabelsAmong(List<String> labels, NodeTable table) {
    return table.labels().stream().map(Label::name).filter(labels::contains).count();
  }
}
