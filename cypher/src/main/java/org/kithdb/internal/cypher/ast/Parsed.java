package org.kithdb.internal.cypher.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. With a command, the query returns its name and its options. */
public record Parsed(
    Mode mode, Clause.Query query, @Nullable SchemaCommand command, Source source) {
  public enum Mode {
    RUN,
    EXPLAIN,
    PROFILE
  }

  /** Whether it is a SHOW TRANSACTIONS or a TERMINATE TRANSACTIONS. */
  public boolean managesTransactions() {
    List<Clause> clauses = query.branches().getFirst();
    return !clauses.isEmpty()
        && clauses.getFirst() instanceof Clause.Call call
        && (call.procedure().equals(Listing.TRANSACTIONS.procedure())
            || call.procedure().equals(Listing.TERMINATIONS.procedure()));
  }
}
