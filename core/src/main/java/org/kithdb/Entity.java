package org.kithdb;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Table;

/**
 * A node or an edge, read by name. It reads through the transaction that gave it, so it shows that
 * transaction's changes and cannot be read once that has ended. To keep one, keep its {@link #id}
 * or its key. Two are equal if they are the same row of the same table.
 */
public sealed interface Entity permits Node, Edge {
  /**
   * A number that no other node or edge of this database has had. It lasts for life, across
   * restarts, backups and compactions. Only the id of a single-valued edge can come again, after
   * its source has had 32,768 such edges.
   */
  long id();

  /** A property's value, or null if it has none or no such property is declared. */
  @Nullable Object get(String property);

  /** A copy of the properties that have values, in order of declaration. */
  Map<String, Object> properties();

  /** Its table, for the methods that take handles. */
  Table table();

  /** Its row in {@link #table}. */
  int row();
}
