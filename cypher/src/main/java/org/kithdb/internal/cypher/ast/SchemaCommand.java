package org.kithdb.internal.cypher.ast;

import org.jspecify.annotations.Nullable;

/** A statement about indexes or constraints. */
public sealed interface SchemaCommand {
  enum Subject {
    INDEX,
    CONSTRAINT
  }

  /** An index on one property of a label's nodes, or a constraint that it is unique. */
  record Create(
      Subject subject, @Nullable String name, String label, String property, boolean ifNotExists)
      implements SchemaCommand {}

  record DropByName(Subject subject, String name, boolean ifExists) implements SchemaCommand {}

  record DropOn(Subject subject, String label, String property) implements SchemaCommand {}

  record Show(Subject subject) implements SchemaCommand {}
}
