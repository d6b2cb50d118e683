package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Entity;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredTable;

/** A node or an edge, with the transaction to read it through. */
abstract class NamedEntity {
  final GraphReader tx;

  private final long publicId;

  /** Where it was found. A declaration may since have moved an edge. */
  private final long found;

  private final StoredTable foundIn;

  NamedEntity(GraphReader tx, long id) {
    this.tx = tx;
    found = id;
    foundIn = requireNonNull(tx.findTable(id));
    publicId = tx.publicId(id);
  }

  /** Refuses what another transaction found, whose row may hold something else by now. */
  static NamedEntity own(GraphReader tx, Entity entity) {
    if (entity instanceof NamedEntity named && named.tx.equals(tx)) {
      return named;
    }
    throw new IllegalArgumentException(
        entity + " came from another transaction. Find it again in this one, by its key or id.");
  }

  /** Its id within the transaction, also once it is deleted. */
  final long place() {
    long moved = foundIn instanceof SharedEdges ? tx.resolve(publicId) : Ids.NULL;
    return moved != Ids.NULL ? moved : found;
  }

  final StoredTable foundIn() {
    return foundIn;
  }

  final boolean exists() {
    return tx.exists(place());
  }

  public final long id() {
    return publicId;
  }

  public final int row() {
    return Ids.row(place());
  }

  public final @Nullable Object get(String name) {
    return exists() ? tx.property(place(), name) : null;
  }

  public final Map<String, Object> properties() {
    return exists() ? Collections.unmodifiableMap(tx.properties(place())) : Map.of();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    // One that an open writer has wrapped knows how to unwrap itself.
    return other instanceof NamedEntity that
        ? publicId == that.publicId && foundIn.isBeside(that.foundIn)
        : other instanceof Entity wrapped && wrapped.equals(this);
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(publicId);
  }

  /** Reads nothing, so that it can be printed after its transaction. */
  @Override
  public final String toString() {
    return foundIn + "#" + Ids.row(found);
  }
}
