package org.kithdb.schema;

/**
 * Declares an index, which finds nodes or edges by the values of their properties: by equality, by
 * range, and by how a string starts. One on several properties serves a search on its first ones.
 *
 * @param scope the nodes or edges, and their properties
 * @param text whether Cypher lists it as a text index, which changes nothing else
 * @param name what a {@link Drop} knows it by
 */
public record Index(Scope scope, boolean text, String name) implements IndexDeclaration {
  /** Names it like {@code index_Label_property}. */
  public Index(Scope scope) {
    this(scope, scope.defaultName("index"));
  }

  /** Gives it a name. */
  public Index(Scope scope, String name) {
    this(scope, false, name);
  }

  /** Covers one property of a label's nodes. */
  public Index(String label, String property) {
    this(Scope.nodes(label, property));
  }

  /** Covers one property of a label's nodes, under a name. */
  public Index(String label, String property, String name) {
    this(Scope.nodes(label, property), name);
  }

  @Override
  public Index with(Scope scope, String name) {
    return new Index(scope, text, name);
  }

  @Override
  public String defaultName() {
    return scope.defaultName(text ? "text" : "index");
  }
}
