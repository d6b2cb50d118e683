package org.kithdb.internal.loader.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;

/** What an export declares: all but the rare names, which come again with their values. */
final class ExportedSchema {
  private ExportedSchema() {}

  static List<Declaration> of(GraphReader tx) {
    SchemaView schema = tx.schema();
    long commit = tx.commitNumber();
    List<Declaration> declarations = new ArrayList<>();
    for (NodeTable each : schema.tables()) {
      var table = (StoredNodes) each;
      Nodes all = table.declaration(commit);
      List<String> labels =
          all.labels().stream().filter(label -> table.label(label).marks().isStrict()).toList();
      declarations.add(new Nodes(all.label(), all.key(), kept(tx, table, all.columns()), labels));
    }
    for (StoredRelation relation : schema.ownRelations()) {
      Edges all = relation.declaration(commit);
      declarations.add(
          new Edges(
              all.source(),
              all.type(),
              all.target(),
              all.shape(),
              kept(tx, relation, all.columns())));
    }
    declarations.addAll(schema.declarations(Declaration.class));
    return declarations;
  }

  private static List<Column> kept(GraphReader tx, StoredTable table, List<Column> columns) {
    Set<String> worthy =
        PropertyColumns.worthy(tx, table).stream().map(Property::name).collect(Collectors.toSet());
    return columns.stream()
        .filter(column -> !column.inferred() || worthy.contains(column.name()))
        .toList();
  }
}
