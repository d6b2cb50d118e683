package org.kithdb.schema;

import org.kithdb.error.SchemaException;

/**
 * Declares the type of a property's values on the nodes of a label, or the edges of a type. They
 * may lack the property.
 *
 * @param scope the nodes or edges, and one property
 * @param type what it may hold
 * @param name what a {@link Drop} knows it by
 */
public record Typed(Scope scope, PropertyType type, String name) implements Rule {
  /** Names it like {@code type_Label_property}. */
  public Typed(Scope scope, PropertyType type) {
    this(scope, type, scope.defaultName("type"));
  }

  /** Checks that it is on one property. */
  public Typed {
    if (scope.properties().size() > 1) {
      throw new SchemaException(
          "A type is that of one property, so declare each of " + scope + " apart.");
    }
  }

  @Override
  public Typed with(Scope scope, String name) {
    return new Typed(scope, type, name);
  }

  @Override
  public String defaultName() {
    return new Typed(scope, type).name;
  }
}
