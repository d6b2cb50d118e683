package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Entity;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredTable;

/** A node or an edge, with the transaction to read it through. */
abstract class NamedEntity {
  final GraphReader tx;
  final StoredTable table;
  private final long id;

  NamedEntity(GraphReader tx, long id) {
    this.tx = tx;
    this.id = id;
    table = requireNonNull(tx.findTable(id));
  }

  /** Refuses what another transaction found, whose row may hold something else by now. */
  static NamedEntity own(GraphReader tx, Entity entity) {
    if (entity instanceof NamedEntity named && named.tx.equals(tx)) {
      return named;
    }
    throw new IllegalArgumentException(
        entity + " came from another transaction. Find it again in this one, by its key or id.");
  }

  boolean exists() {
    return tx.exists(table, row());
  }

  public final long id() {
    return id;
  }

  public final int row() {
    return Ids.row(id);
  }

  public final @Nullable Object get(String name) {
    return exists() ? tx.property(id, name) : null;
  }

  public final Map<String, Object> properties() {
    return exists() ? Collections.unmodifiableMap(tx.properties(id)) : Map.of();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof NamedEntity that && table.equals(that.table) && id == that.id;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(id);
  }

  /** Reads nothing, so that it can be printed after its transaction. */
  @Override
  public final String toString() {
    return table + "#" + row();
  }
}
