package org.kithdb.internal.loader.export;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Type;

/**
 * The columns of one file for the properties of the tables that share it. A value that has no
 * column, or does not fit its column's type, goes into the row's {@code :PROPERTIES}.
 */
final class PropertyColumns {
  static final String OTHERS = ":PROPERTIES";

  /** With no more properties than these, even the rare ones get columns. */
  static final int NARROW = 32;

  private final Map<String, Type> types = new LinkedHashMap<>();
  private final Map<String, String> renamed = new HashMap<>();
  private boolean hasOthers;

  /** The properties of a table that are worth a column. */
  static List<StoredProperty> worthy(GraphReader tx, StoredTable table) {
    List<StoredProperty> stored = stored(tx, table);
    return stored.stream()
        .filter(
            property ->
                stored.size() <= NARROW
                    || property.type() != Type.ANY
                    || property.storage.packing() != null)
        .toList();
  }

  private static List<StoredProperty> stored(GraphReader tx, StoredTable table) {
    return table.properties(tx.commitNumber()).stream()
        .filter(property -> !property.isDerived())
        .toList();
  }

  /** Makes room for the values of a table. */
  void add(GraphReader tx, StoredTable table) {
    List<StoredProperty> worthy = worthy(tx, table);
    worthy.forEach(property -> types.putIfAbsent(property.name(), property.type()));
    boolean allFit =
        !(table instanceof StoredNodes nodes)
            || nodes.findLabel(NodeTable.UNLABELLED, tx.commitNumber()) == null;
    hasOthers |=
        worthy.size() < stored(tx, table).size()
            || worthy.stream()
                .anyMatch(
                    it -> it.type() != Type.ANY && !tx.isPacked(it) && !(it.isStrict() && allFit));
  }

  /** Makes room for the values of some shared edges. */
  void add(GraphReader tx, LongStream edges) {
    List<String> names =
        edges
            .boxed()
            .flatMap(edge -> tx.properties(edge).keySet().stream())
            .distinct()
            .limit(NARROW + 1)
            .toList();
    if (names.size() > NARROW) {
      hasOthers = true;
    } else {
      names.forEach(name -> types.putIfAbsent(name, Type.ANY));
    }
  }

  void addOthers() {
    hasOthers = true;
  }

  /**
   * Adds its columns to a header. No more can be added after this.
   *
   * @param foldsCase whether readers take names that differ in case for the same
   */
  void addTo(Map<String, Type> header, boolean foldsCase) {
    UnaryOperator<String> fold = name -> foldsCase ? name.toLowerCase(Locale.ROOT) : name;
    Set<String> used = header.keySet().stream().map(fold).collect(toCollection(HashSet::new));
    Set<String> taken = types.keySet().stream().map(fold).collect(toCollection(HashSet::new));
    taken.addAll(used);
    for (Map.Entry<String, Type> entry : types.entrySet()) {
      String property = entry.getKey();
      // An import trims a column's name, and reads a role or a type after a colon.
      String column = property.isBlank() ? "_" : property.strip().replace(':', '_');
      if (!column.equals(property) || !used.add(fold.apply(column))) {
        while (!taken.add(fold.apply(column))) {
          column += "_";
        }
        renamed.put(property, column);
      }
      header.put(column, entry.getValue());
    }
    if (hasOthers) {
      header.put(OTHERS, Type.STRING);
    }
  }

  /** The column of each property that cannot have one of its own name. */
  Map<String, String> renamed() {
    return renamed;
  }

  /** One table's property for each column, or null where it has none. */
  List<@Nullable StoredProperty> of(GraphReader tx, StoredTable table) {
    List<@Nullable StoredProperty> properties = new ArrayList<>();
    for (String name : types.keySet()) {
      StoredProperty found = table.findProperty(name, tx.commitNumber());
      properties.add(found == null || found.isDerived() ? null : found);
    }
    return properties;
  }

  /** Writes a row's cells from the properties that {@link #of} gave, or from none of them. */
  void write(
      GraphReader tx,
      StoredTable table,
      int row,
      List<@Nullable StoredProperty> properties,
      RowWriter out)
      throws IOException {
    Map<String, Object> others = hasOthers ? tx.properties(tx.idOf(table, row)) : new HashMap<>(0);
    for (StoredProperty property : properties) {
      Object value = property == null ? null : tx.get(property, row);
      if (property == null || value == null || (hasOthers && !fits(property, value))) {
        out.cell(Type.ANY, null);
      } else {
        out.cell(property.type(), value);
        others.remove(property.name());
      }
    }
    if (hasOthers) {
      others.keySet().removeIf(name -> table.property(name).isDerived());
      out.properties(others);
    }
  }

  /** Whether a value comes back the same from a cell of its property's type. */
  private static boolean fits(StoredProperty property, Object value) {
    return switch (property.type()) {
      case ANY, LIST, DATETIME -> property.accepts(value);
      default -> Packing.of(value).type == property.type();
    };
  }
}
