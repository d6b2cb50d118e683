package org.kithdb.schema;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The handles of one open database. Resolve them once, not for every query. A method that is given
 * an unknown name throws {@link org.kithdb.error.SchemaException}.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Schema {
  /**
   * The tables, the relations, and then the indexes and derived data. Declaring these elsewhere
   * gives an equal schema.
   */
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

  /**
   * What {@code maker} makes of this schema. The database keeps the latest such object, and gives
   * it again for the same maker until a declaration changes the schema.
   */
  <T> T memo(Function<Schema, T> maker);
}
