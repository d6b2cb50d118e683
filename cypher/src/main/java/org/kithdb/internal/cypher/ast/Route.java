package org.kithdb.internal.cypher.ast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.kithdb.Direction;

/**
 * What the chains of a {@link Link} must match, where types and a length cannot say it: one
 * quantified pattern, or all of a pattern that has a selector.
 *
 * <p>The link's variable holds the edges of its one segment, or else a list of them for each
 * segment. Its ends are no variables of any segment.
 *
 * @param segments from left to right
 * @param count how many paths, or lengths, a link that searches keeps for each pair of ends
 * @param bindings give the pattern's inner variables their values, from the link's
 * @param conditions those that need the whole path, and the bindings
 */
public record Route(
    List<Segment> segments, long count, List<Step.Let> bindings, List<Expr> conditions) {

  /**
   * A pattern of single edges, or of one node, and how often it comes in a row.
   *
   * @param body matches it once. All its variables are new
   * @param nodes from left to right
   */
  public record Segment(Step.Match body, List<Variable> nodes, Length times) {
    /** From left to right. */
    public List<Variable> edges() {
      return body.links().stream().map(Link::edge).toList();
    }

    public int width() {
      return body.links().size();
    }

    /** The body, for a row that has one of its nodes. */
    public Step.Match from(Variable start) {
      List<Variable> others = body.nodes().stream().filter(node -> !node.equals(start)).toList();
      return new Step.Match(others, List.of(start), body.links(), body.conditions(), false);
    }
  }

  /** The link that follows it, whose direction, types and length hold for every chain of it. */
  public Link link(Variable left, Variable edge, Variable right, Search search, int clause) {
    List<Link> hops = segments.stream().flatMap(it -> it.body().links().stream()).toList();
    Direction first = hops.getFirst().direction();
    return new Link(
        left,
        edge,
        right,
        hops.stream().allMatch(hop -> hop.direction() == first) ? first : Direction.BOTH,
        hops.stream().anyMatch(hop -> hop.types().isEmpty())
            ? List.of()
            : hops.stream().flatMap(hop -> hop.types().stream()).distinct().toList(),
        new Length(edges(Length::min), edges(Length::max)),
        search,
        clause,
        this);
  }

  private int edges(Function<Length, Integer> bound) {
    long edges =
        segments.stream().mapToLong(it -> (long) it.width() * bound.apply(it.times())).sum();
    return (int) Math.min(edges, Length.UNBOUNDED);
  }

  /** All that it evaluates, as one expression to be analysed and never run. */
  public Expr summary() {
    List<Step> steps = new ArrayList<>();
    segments.forEach(segment -> steps.add(segment.body()));
    steps.addAll(bindings);
    conditions.forEach(condition -> steps.add(new Step.Filter(condition)));
    return new Expr.Subquery(Expr.Subquery.Kind.EXISTS, steps, null);
  }
}
