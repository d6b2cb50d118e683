package org.kithdb.internal.cypher.ast;

import java.util.List;
import org.kithdb.schema.Rule;

/**
 * A statement that creates or drops an index or a constraint. Its name and its options may be
 * parameters, so they are the result of {@link Parsed#query}.
 */
public sealed interface SchemaCommand {
  enum Subject {
    INDEX,
    CONSTRAINT
  }

  /** Adds an index or a constraint, which has its default name so far. */
  record Create(Rule rule, boolean ifNotExists) implements SchemaCommand {}

  /** Adds a full-text index, or else a vector index. */
  record CreateSearchIndex(
      boolean fullText,
      boolean onEdges,
      List<String> labels,
      List<String> properties,
      boolean ifNotExists)
      implements SchemaCommand {}

  record DropByName(Subject subject, boolean ifExists) implements SchemaCommand {}

  /** Drops the rule that is like this one. */
  record DropOn(Rule rule) implements SchemaCommand {}
}
