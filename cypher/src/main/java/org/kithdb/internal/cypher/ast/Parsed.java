package org.kithdb.internal.cypher.ast;

import org.jspecify.annotations.Nullable;

/** A statement as written. With a command, the query returns its name and its options. */
public record Parsed(
    Mode mode, Clause.Query query, @Nullable SchemaCommand command, Source source) {
  public enum Mode {
    RUN,
    EXPLAIN,
    PROFILE
  }
}
