package org.kithdb.internal.cypher.ast;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/**
 * A pattern as written, with one more node than connections. Where a quantified pattern has no node
 * beside it, the parser has put an anonymous one. Properties are a map or a parameter.
 *
 * @param names its own, and those given inside parentheses around it
 * @param search that of {@code shortestPath} or {@code allShortestPaths}
 * @param conditions those inside parentheses around it
 */
public record PathPattern(
    List<Expr.Name> names,
    Search search,
    @Nullable Selector selector,
    List<NodePattern> nodes,
    List<Connection> connections,
    List<Expr> conditions) {

  /** Keeps so many of the shortest paths between two nodes, or all those of so many lengths. */
  public record Selector(long count, boolean groups) {}

  public record NodePattern(
      Expr.@Nullable Name name,
      LabelExpression labels,
      @Nullable Expr properties,
      @Nullable Expr where) {}

  /** What leads from one node to the next. */
  public sealed interface Connection {}

  /** The direction is as seen from the node on the left. */
  public record EdgePattern(
      Expr.@Nullable Name name,
      LabelExpression types,
      Direction direction,
      @Nullable Length length,
      @Nullable Expr properties,
      @Nullable Expr where)
      implements Connection {}

  /** A pattern of single edges that is repeated, each time from the node at which it last ended. */
  public record QuantifiedPattern(PathPattern body, Length times) implements Connection {}

  /** The names of its nodes and edges, outside its quantified patterns. */
  public List<Expr.Name> elementNames() {
    return Stream.concat(
            nodes.stream().map(NodePattern::name),
            connections.stream().map(it -> it instanceof EdgePattern edge ? edge.name() : null))
        .filter(Objects::nonNull)
        .toList();
  }

  /** How many edges are written in it. */
  public int size() {
    return connections.stream()
        .mapToInt(it -> it instanceof QuantifiedPattern repeated ? repeated.body().size() : 1)
        .sum();
  }
}
