package org.kithdb.internal.cypher.expression;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.query.QueryException;

/** {@code owner.key}, where the owner is a variable that holds an id. */
final class PropertyLookup implements Evaluator {
  /** Tells the caller to evaluate the lookup in the ordinary way. */
  static final long NO_MILLIS = 0;

  private final int slot;
  private final Name<StoredProperty> key;
  private final ExpressionLocation location;

  PropertyLookup(int slot, String key, ExpressionLocation location) {
    this.slot = slot;
    this.location = location;
    this.key = Name.key(key);
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    StoredProperty property = property(frame);
    return property == null ? null : read(frame.graph.tx, property, row(frame));
  }

  /** Makes the commonest values straight from their cells. A zero may be a null. */
  private static @Nullable Object read(GraphReader tx, StoredProperty property, int row) {
    Packing packing = tx.isPacked(property) ? property.storage.packing() : null;
    if (packing == Packing.STRING) {
      return tx.getString(property, row);
    }
    long cell =
        (packing == Packing.LONG || packing == Packing.DATETIME) ? tx.getLong(property, row) : 0;
    if (cell == 0) {
      return QueryValues.fromStored(tx.get(property, row));
    }
    return packing == Packing.LONG ? Long.valueOf(cell) : inUtc(cell);
  }

  private static ZonedDateTime inUtc(long millis) {
    int nanos = Math.floorMod(millis, 1000) * 1_000_000;
    return LocalDateTime.ofEpochSecond(Math.floorDiv(millis, 1000), nanos, ZoneOffset.UTC)
        .atZone(ZoneOffset.UTC);
  }

  @Override
  public boolean test(Frame frame) {
    return Boolean.TRUE.equals(location.truth(eval(frame)));
  }

  boolean isNull(Frame frame) {
    StoredProperty property = property(frame);
    return property == null || frame.graph.tx.isNull(property, row(frame));
  }

  /** The milliseconds since 1970, if an evaluator reads them from a column of instants. */
  static long millis(Evaluator evaluator, Frame frame) {
    if (!(evaluator instanceof PropertyLookup lookup)) {
      return NO_MILLIS;
    }
    StoredProperty property = lookup.property(frame);
    // The store reads null as 0, which is NO_MILLIS.
    return property != null && frame.graph.isPackedAs(property, Packing.DATETIME)
        ? frame.graph.tx.getLong(property, lookup.row(frame))
        : NO_MILLIS;
  }

  private int row(Frame frame) {
    return Ids.row(frame.ids[slot]);
  }

  private @Nullable StoredProperty property(Frame frame) {
    long id = frame.ids[slot];
    if (id == Ids.NULL) {
      return null;
    }
    try {
      frame.graph.requireLive(id);
    } catch (QueryException e) {
      throw location.locate(e);
    }
    return key.in(id, frame.graph);
  }
}
