package org.kithdb.internal.cypher.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A clause as written. */
public sealed interface Clause {
  /** One list of clauses, or several joined by UNION, with or without ALL. */
  record Query(List<List<Clause>> branches, boolean all) {}

  record Match(boolean optional, List<PathPattern> patterns, List<Hint> hints, @Nullable Expr where)
      implements Clause {}

  /** {@code USING ...}, with the label or the type that it names, if any. */
  record Hint(Expr.Name variable, @Nullable String label) {}

  record Unwind(Expr list, Expr.Name item) implements Clause {}

  record With(Projection projection, @Nullable Expr where) implements Clause {}

  record Return(Projection projection) implements Clause {}

  record Projection(
      boolean distinct,
      boolean star,
      List<Item> items,
      List<Step.SortKey> order,
      @Nullable Expr skip,
      @Nullable Expr limit) {
    /** Just some items, or all variables if there are none. */
    public static Projection of(List<Item> items) {
      return new Projection(false, items.isEmpty(), items, List.of(), null, null);
    }
  }

  /** The text, as it was typed, names a column that has no alias. */
  record Item(Expr value, Expr.@Nullable Name alias, String text) {}

  /** Arguments are null without parentheses, and yields without YIELD or with {@code YIELD *}. */
  record Call(
      String procedure,
      @Nullable List<Expr> arguments,
      @Nullable List<Yield> yields,
      boolean yieldsAll,
      @Nullable Expr where)
      implements Clause {}

  record Yield(String column, Expr.Name alias) {}

  /** {@code OPTIONAL CALL} of a procedure. */
  record OptionalCall(Call call) implements Clause {}

  /** <code>CALL (imports) {...}</code>. Without the parentheses, imports are null. */
  record CallSubquery(Query query, @Nullable Imports imports, boolean optional) implements Clause {}

  /** Some variables, or with {@code *} all of them. */
  record Imports(boolean all, List<Expr.Name> names) {}

  record Finish() implements Clause {}

  /** A call of a subquery that commits its rows in batches. It splits its statement in parts. */
  record InTransactions(
      Clause call, @Nullable Expr batchSize, OnError onError, Expr.@Nullable Name status)
      implements Clause {}

  enum OnError {
    FAIL,
    CONTINUE,
    BREAK
  }

  record Create(List<PathPattern> patterns) implements Clause {}

  record Merge(PathPattern pattern, List<Edit> onCreate, List<Edit> onMatch) implements Clause {}

  /** SET or REMOVE. */
  record Edits(List<Edit> edits) implements Clause {}

  record Delete(boolean detach, List<Expr> targets) implements Clause {}

  record ForEach(Expr.Name item, Expr list, List<Clause> body) implements Clause {}
}
