package org.kithdb.schema;

/** An {@link Index} or a {@link Unique}. No two share a name, by which a {@link Drop} ends one. */
public sealed interface IndexDeclaration extends Declaration permits Index, Unique {
  /** The label of the nodes that it covers. */
  String label();

  /** The property that it covers. */
  String property();

  /** Its name. */
  String name();

  /** Whether another is the same, apart from its name. */
  default boolean isLike(IndexDeclaration other) {
    return getClass() == other.getClass()
        && label().equals(other.label())
        && property().equals(other.property());
  }

  /** Whether it has the name that one gets when it is given none. */
  default boolean hasDefaultName() {
    return equals(new Index(label(), property())) || equals(new Unique(label(), property()));
  }
}
