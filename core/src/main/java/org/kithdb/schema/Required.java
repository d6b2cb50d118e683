package org.kithdb.schema;

/**
 * Declares that each node of a label, or edge of a type, has a value for the given properties. That
 * is checked when a transaction commits.
 *
 * @param scope the nodes or edges, and their properties
 * @param name what a {@link Drop} knows it by
 */
public record Required(Scope scope, String name) implements Rule {
  /** Names it like {@code required_Label_property}. */
  public Required(Scope scope) {
    this(scope, scope.defaultName("required"));
  }

  @Override
  public Required with(Scope scope, String name) {
    return new Required(scope, name);
  }

  @Override
  public String defaultName() {
    return new Required(scope).name;
  }
}
