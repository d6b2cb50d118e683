package org.kithdb.internal.tx;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.function.UnaryOperator;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Type;

/** Moves a property's values into a new one of the same name, which has another type or role. */
final class PropertyRewrite {
  private PropertyRewrite() {}

  static StoredProperty replace(StoredProperty old, Column column, StoredProperty.Role role) {
    return replace(old, column, role, UnaryOperator.identity());
  }

  /**
   * Throws if a value does not fit. No watcher is told, since each value stays equal.
   *
   * @param conversion for the values of the rows that the table's declarations bind
   */
  static StoredProperty replace(
      StoredProperty old,
      Column column,
      StoredProperty.Role role,
      UnaryOperator<Object> conversion) {
    StoredTable table = old.table();
    StoredProperty next = table.addProperty(column, role);
    old.giveWayTo(next);
    for (int row = 0, limit = table.rowLimit(LATEST); row < limit; row++) {
      Object value = old.get(row, LATEST);
      if (value != null) {
        value = next.binds(row) ? conversion.apply(value) : value;
        next.requireFits(row, value);
        next.storage.put(row, next.coerce(row, value));
      } else if (role == StoredProperty.Role.KEY && table.exists(row, LATEST)) {
        next.storage.clear(row);
      }
    }
    old.drop();
    return next;
  }

  static boolean canBeKey(Column column) {
    return !column.dictionary() && (column.type() == Type.LONG || column.type() == Type.STRING);
  }

  /** Gives a table that has none a key. Throws if a node lacks it, or two have the same. */
  static void makeKey(StoredNodes table, Column column, UnaryOperator<Object> conversion) {
    StoredProperty old = table.findProperty(column.name(), Long.MAX_VALUE);
    if (old == null && table.count(LATEST) > 0) {
      old = table.addProperty(Column.undeclared(column.name()), StoredProperty.Role.PLAIN);
    }
    if (old != null && (old.isDerived() || old.isDerivedFrom())) {
      throw new SchemaException(old + " belongs to derived data, so it cannot become a key.");
    }
    var strict = new Column(column.name(), column.type(), false);
    StoredProperty property =
        old == null
            ? table.addProperty(strict, StoredProperty.Role.KEY)
            : replace(old, strict, StoredProperty.Role.KEY, conversion);
    PrimaryKey key = table.addKey(property);
    for (int row = 0, limit = table.rowLimit(LATEST); row < limit; row++) {
      if (!table.exists(row, LATEST) || !table.bearsOwnLabel(row, LATEST)) {
        continue;
      }
      Object value = property.get(row, LATEST);
      if (value == null || key.findKeyOf(row, LATEST) != NONE) {
        throw new ConstraintException(
            "%s cannot be the key: %s. Give each node a value of its own first."
                .formatted(
                    property,
                    value == null ? "a node has none" : "two nodes have " + Values.quote(value)));
      }
      key.add(row);
    }
  }
}
