package org.kithdb.internal.cypher.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/** A pattern as written: one more node than edges. Properties are a map or a parameter. */
public record PathPattern(
    Expr.@Nullable Name name, Search search, List<NodePattern> nodes, List<EdgePattern> edges) {
  public record NodePattern(
      Expr.@Nullable Name name, List<String> labels, @Nullable Expr properties) {}

  /** The direction is as seen from the node on the left. */
  public record EdgePattern(
      Expr.@Nullable Name name,
      List<String> types,
      Direction direction,
      @Nullable Length length,
      @Nullable Expr properties) {}
}
