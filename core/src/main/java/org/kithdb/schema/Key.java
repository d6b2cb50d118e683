package org.kithdb.schema;

/**
 * Declares that some properties are both {@link Required} and, taken together, {@link Unique}.
 *
 * @param scope the nodes or edges, and their properties
 * @param name what a {@link Drop} knows it by
 */
public record Key(Scope scope, String name) implements IndexDeclaration {
  /** Names it like {@code key_Label_property}. */
  public Key(Scope scope) {
    this(scope, scope.defaultName("key"));
  }

  @Override
  public Key with(Scope scope, String name) {
    return new Key(scope, name);
  }

  @Override
  public String defaultName() {
    return new Key(scope).name;
  }
}
