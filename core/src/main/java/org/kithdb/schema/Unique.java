package org.kithdb.schema;

/**
 * Declares that no two nodes of a label, or edges of a type, have equal values of all the given
 * properties. Any number may lack one. It also serves as an {@link Index}.
 *
 * @param scope the nodes or edges, and their properties
 * @param name what a {@link Drop} knows it by
 */
public record Unique(Scope scope, String name) implements IndexDeclaration {
  /** Names it like {@code unique_Label_property}. */
  public Unique(Scope scope) {
    this(scope, scope.defaultName("unique"));
  }

  /** Covers one property of a label's nodes. */
  public Unique(String label, String property) {
    this(Scope.nodes(label, property));
  }

  /** Covers one property of a label's nodes, under a name. */
  public Unique(String label, String property, String name) {
    this(Scope.nodes(label, property), name);
  }

  @Override
  public Unique with(Scope scope, String name) {
    return new Unique(scope, name);
  }

  @Override
  public String defaultName() {
    return new Unique(scope).name;
  }
}
