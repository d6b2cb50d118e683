package org.kithdb.internal.snb.data.rows;

import java.util.List;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** What one column of a file means. */
public sealed interface Field {
  /** The column's name in the header, in any case. */
  String header();

  /**
   * A column that is not read.
   *
   * @param header the column's name
   */
  record Unused(String header) implements Field {}

  /**
   * A property. Empty text is null, a list is split at semicolons, and no other cell may be empty.
   *
   * @param header the column's name
   * @param property where it goes
   */
  record Value(String header, Property property) implements Field {}

  /**
   * A text property with one of a few values, which the file may spell in any case.
   *
   * @param header the column's name
   * @param property where it goes
   * @param values the values as they are stored
   */
  record Choice(String header, Property property, List<String> values) implements Field {}

  /**
   * In a file of nodes, the key of the node that a single-valued edge leads to.
   *
   * @param header the column's name
   * @param relation the edge's relation
   * @param target what it may lead to
   * @param required whether an empty cell is an error
   */
  record Link(String header, Relation relation, NodeKind target, boolean required)
      implements Field {}

  /**
   * In a file of edges or list items, the key of a node that has been loaded.
   *
   * @param header the column's name
   * @param column where the column is, counted from 0
   * @param kind what it may refer to
   */
  record End(String header, int column, NodeKind kind) implements Field {}
}
