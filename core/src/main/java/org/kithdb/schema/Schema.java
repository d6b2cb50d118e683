package org.kithdb.schema;

import java.util.List;
import java.util.Optional;

/**
 * The handles of one open database. Resolve them once, not for every query. A method that is given
 * an unknown name throws {@link org.kithdb.error.SchemaException}.
 */
public interface Schema {
  /** Everything that was declared, in order. Declaring these elsewhere gives an equal schema. */
  List<Declaration> declarations();

  /** Every node table. */
  List<NodeTable> tables();

  /** The node table with this label. */
  NodeTable table(String label);

  /** The node table with this label, if there is one. */
  Optional<NodeTable> findTable(String label);

  /** Every relation. */
  List<Relation> relations();

  /** The edges of one type between two tables. */
  Relation relation(String sourceLabel, String type, String targetLabel);

  /** The edges of one type between two tables, if they were declared. */
  Optional<Relation> findRelation(String sourceLabel, String type, String targetLabel);

  /** The lists that a {@link DerivedList} keeps. */
  Adjacency list(String name);
}
