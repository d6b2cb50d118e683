package org.kithdb.schema;

/** A rule that keeps an index. */
public sealed interface IndexDeclaration extends Rule permits Index, Unique, Key {
  /** The label of the nodes that it covers, or the type of the edges. */
  default String label() {
    return scope().label();
  }

  /** The first property that it covers. */
  default String property() {
    return scope().properties().getFirst();
  }
}
