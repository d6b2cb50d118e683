package org.kithdb.internal.derived;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;

/** Tells a {@link Drop} that has nothing left to do from one that names what it cannot drop. */
final class Undroppable {
  private Undroppable() {}

  /** Throws if a name, which no index has, is that of something else in the schema. */
  static void refuse(SchemaView schema, String name) {
    String kind = kindOf(schema, name);
    if (kind != null) {
      throw new SchemaException(
          ("%s is %s, and only an index or a constraint can be dropped. Give the name of one of"
                  + " those, as the schema's declarations have it.")
              .formatted(name, kind));
    }
  }

  private static @Nullable String kindOf(SchemaView schema, String name) {
    if (!schema.labelled(name).isEmpty()) {
      return "a label";
    }
    if (schema.relations().stream()
        .anyMatch(relation -> relation.type().equals(name) || relation.name().equals(name))) {
      return "an edge type";
    }
    if (schema.hasList(name)) {
      return "a derived list";
    }
    return Stream.<Table>concat(schema.tables().stream(), schema.relations().stream())
        .flatMap(table -> table.properties().stream())
        .filter(property -> isNamed(property, name))
        .findFirst()
        .map(property -> property.isDerived() ? "a derived property" : "a property")
        .orElse(null);
  }

  private static boolean isNamed(Property property, String name) {
    return name.equals(property.name()) || name.equals(property.toString());
  }
}
