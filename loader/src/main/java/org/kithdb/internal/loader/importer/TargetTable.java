package org.kithdb.internal.loader.importer;

import java.util.Optional;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Table;

/**
 * Where rows belong, by name: a node table, or a triple of source table, type and target table.
 * Neither need exist yet.
 */
record TargetTable(Kind kind, String source, String name, String target) {
  enum Kind {
    NODES,
    TRIPLE,

    /** All the triples of a type that get no relation of their own. */
    SHARED
  }

  static TargetTable nodes(String label) {
    return new TargetTable(Kind.NODES, "", label, "");
  }

  static TargetTable edges(String source, String type, String target) {
    return new TargetTable(Kind.TRIPLE, source, type, target);
  }

  static TargetTable shared(String type) {
    return new TargetTable(Kind.SHARED, "", type, "");
  }

  boolean holdsEdges() {
    return kind != Kind.NODES;
  }

  /** The table that is its own, if a schema has one. */
  Optional<StoredTable> in(SchemaView schema) {
    Optional<? extends Table> table =
        switch (kind) {
          case NODES -> schema.findTable(name);
          case TRIPLE -> schema.findRelation(source, name, target);
          case SHARED -> Optional.empty();
        };
    return table.filter(StoredTable.class::isInstance).map(StoredTable.class::cast);
  }

  @Override
  public String toString() {
    return kind == Kind.TRIPLE ? shown(source) + "-" + name + "-" + shown(target) : shown(name);
  }

  private static String shown(String label) {
    return label.equals(NodeTable.UNLABELLED) ? "()" : label;
  }
}
