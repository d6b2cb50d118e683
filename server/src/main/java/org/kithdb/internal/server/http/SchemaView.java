package org.kithdb.internal.server.http;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;

/** The answer of {@code /v1/schema}. */
record SchemaView(List<NodeKind> nodes, List<EdgeKind> edges) {
  record NodeKind(
      String label, @Nullable String key, int count, List<String> labels, List<Typed> properties) {}

  record EdgeKind(
      String type,
      String source,
      String target,
      int count,
      boolean undirected,
      boolean single,
      List<Typed> properties) {}

  record Typed(String name, String type) {}

  static SchemaView of(Schema schema, ReadTx tx) {
    return new SchemaView(
        schema.tables().stream().map(table -> node(table, tx)).toList(),
        schema.relations().stream().map(relation -> edge(relation, tx)).toList());
  }

  private static NodeKind node(NodeTable table, ReadTx tx) {
    return new NodeKind(
        table.name(),
        table.key().map(Property::name).orElse(null),
        tx.count(table),
        table.labels().stream()
            .map(Label::name)
            .filter(name -> !name.equals(NodeTable.UNLABELLED))
            .toList(),
        properties(table));
  }

  private static EdgeKind edge(Relation relation, ReadTx tx) {
    return new EdgeKind(
        relation.type(),
        relation.source().name(),
        relation.target().name(),
        tx.count(relation),
        relation.isUndirected(),
        relation.isSingle(),
        properties(relation));
  }

  private static List<Typed> properties(Table table) {
    return table.properties().stream()
        .map(
            property -> new Typed(property.name(), property.type().name().toLowerCase(Locale.ROOT)))
        .toList();
  }
}
