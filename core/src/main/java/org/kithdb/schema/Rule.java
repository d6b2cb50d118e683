package org.kithdb.schema;

/**
 * An index or a constraint. It may be declared before its label, type or properties are in use. No
 * two share a name, by which a {@link Drop} ends one.
 *
 * <p>A change that would break a constraint is refused with a {@link
 * org.kithdb.error.ConstraintException}, and so is its declaration if the graph breaks it already.
 */
public sealed interface Rule extends Declaration permits IndexDeclaration, Required, Typed {
  /** What it covers. */
  Scope scope();

  /** Its name. */
  String name();

  /** The name that it gets when it is given none. */
  String defaultName();

  /** The same kind of rule, with another scope and name. */
  Rule with(Scope scope, String name);

  /** Whether another is the same, apart from its name. */
  default boolean isLike(Rule other) {
    return with(scope(), other.name()).equals(other);
  }

  /** Whether it has its {@link #defaultName}. */
  default boolean hasDefaultName() {
    return name().equals(defaultName());
  }
}
