package org.kithdb.internal.derived;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;

/** Tells a {@link Drop} that has nothing left to do from one that names what it cannot drop. */
public final class Undroppable {
  private enum Kind {
    LABEL("a label", "DeleteNodes"),
    TYPE("an edge type", "DeleteEdges"),
    PROPERTY("a property", "DeleteProperty"),
    DERIVED_LIST("a derived list", "DropDerivedList"),
    DERIVED_PROPERTY("a derived property", "DropDerivedProperty");

    final String words;
    final String alteration;

    Kind(String words, String alteration) {
      this.words = words;
      this.alteration = alteration;
    }
  }

  private Undroppable() {}

  /** Throws if a name, which no index has, is that of something else in the schema. */
  public static void refuse(SchemaView schema, String name) {
    Kind kind = kindOf(schema, name);
    if (kind != null) {
      throw new SchemaException(
          "%s is %s, and Drop ends only an index or a constraint. To end this, declare an Alteration.%s."
              .formatted(name, kind.words, kind.alteration));
    }
  }

  private static @Nullable Kind kindOf(SchemaView schema, String name) {
    if (!schema.labelled(name).isEmpty()) {
      return Kind.LABEL;
    }
    if (schema.relations().stream()
        .anyMatch(relation -> relation.type().equals(name) || relation.name().equals(name))) {
      return Kind.TYPE;
    }
    if (schema.hasList(name)) {
      return Kind.DERIVED_LIST;
    }
    return Stream.<Table>concat(schema.tables().stream(), schema.relations().stream())
        .flatMap(table -> table.properties().stream())
        .filter(property -> isNamed(property, name))
        .findFirst()
        .map(property -> property.isDerived() ? Kind.DERIVED_PROPERTY : Kind.PROPERTY)
        .orElse(null);
  }

  private static boolean isNamed(Property property, String name) {
    return name.equals(property.name()) || name.equals(property.toString());
  }
}
