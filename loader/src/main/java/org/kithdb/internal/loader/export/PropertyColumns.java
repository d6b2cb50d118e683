package org.kithdb.internal.loader.export;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;

/** The columns of one file for the properties, derived ones aside, of the tables that share it. */
final class PropertyColumns {
  private final List<String> properties;
  private final Map<String, String> renamed = new HashMap<>();

  PropertyColumns(List<? extends Table> tables) {
    properties =
        tables.stream()
            .flatMap(table -> table.properties().stream())
            .filter(property -> !property.isDerived())
            .map(Property::name)
            .distinct()
            .toList();
    Set<String> taken = new HashSet<>(properties);
    for (String property : properties) {
      // An import trims a column's name, and reads a role or a type after a colon.
      String column = property.isBlank() ? "_" : property.strip().replace(':', '_');
      if (!column.equals(property)) {
        while (!taken.add(column)) {
          column += "_";
        }
        renamed.put(property, column);
      }
    }
  }

  List<String> names() {
    return properties.stream().map(name -> renamed.getOrDefault(name, name)).toList();
  }

  /** The column of each property that cannot have one of its own name. */
  Map<String, String> renamed() {
    return renamed;
  }

  /** One table's property for each column, or null where it has none. */
  List<@Nullable Property> of(Table table) {
    return properties.stream()
        .<@Nullable Property>map(
            name -> table.findProperty(name).filter(found -> !found.isDerived()).orElse(null))
        .toList();
  }
}
