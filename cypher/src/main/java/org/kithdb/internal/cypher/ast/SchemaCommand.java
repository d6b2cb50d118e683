package org.kithdb.internal.cypher.ast;

import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Rule;

/** A statement about indexes or constraints. */
public sealed interface SchemaCommand {
  enum Subject {
    INDEX,
    CONSTRAINT
  }

  /**
   * Adds an index or a constraint.
   *
   * @param rule under its default name
   * @param name the name that the statement gives it, if any
   */
  record Create(Rule rule, @Nullable String name, boolean ifNotExists) implements SchemaCommand {}

  record DropByName(Subject subject, String name, boolean ifExists) implements SchemaCommand {}

  /** Drops the rule that is like this one. */
  record DropOn(Rule rule) implements SchemaCommand {}

  /**
   * Lists indexes or constraints.
   *
   * @param type the one type to list, if not all
   */
  record Show(Subject subject, @Nullable String type) implements SchemaCommand {}
}
