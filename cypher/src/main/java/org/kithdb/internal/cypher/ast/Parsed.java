package org.kithdb.internal.cypher.ast;

import org.jspecify.annotations.Nullable;

/** A statement as written: either a query or a command. */
public record Parsed(
    Mode mode, Clause.@Nullable Query query, @Nullable SchemaCommand command, Source source) {
  public enum Mode {
    RUN,
    EXPLAIN,
    PROFILE
  }
}
