package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.query.QueryException;

/**
 * Turns the match of one path into the steps that select among its paths: a match of its two ends
 * and one link with a {@link Route}, and then the assignments of the variables between them.
 *
 * <p>A condition inside the pattern decides which paths there are to select from. Each goes to the
 * smallest part of the route that can test it, so that the search never follows what it rules out.
 */
final class PathSelection {
  private static final Length ONCE = new Length(1, 1);

  /** A segment whose conditions are still being gathered. */
  private record Part(List<Variable> nodes, List<Link> links, Length times, List<Expr> conditions) {
    Part(List<Variable> nodes, List<Link> links, Length times) {
      this(nodes, links, times, new ArrayList<>());
    }

    List<Variable> edges() {
      return links.stream().map(Link::edge).toList();
    }

    Route.Segment segment() {
      var body =
          new Step.Match(nodes.stream().distinct().toList(), List.of(), links, conditions, false);
      return new Route.Segment(body, nodes, times);
    }
  }

  private final Context context;
  private final Step.Match match;
  private final Expr path;
  private final Variable start;
  private final Variable end;

  /** A variable of its own for each node of the path, from left to right. */
  private final List<Variable> positions = new ArrayList<>();

  /** The variables that have no value until a path is found. */
  private final Set<Variable> inner;

  /** One for each link, and one for each node between two links. */
  private final List<Part> hops = new ArrayList<>();

  private final List<Part> junctions = new ArrayList<>();

  private final List<Expr> onEnds = new ArrayList<>();
  private final List<Expr> onWholePath = new ArrayList<>();

  /** {@code nodes} are those of the match as they are written, from left to right. */
  PathSelection(Context context, Step.Match match, List<Variable> nodes, Expr path) {
    this.context = context;
    this.match = match;
    this.path = path;
    start = nodes.getFirst();
    end = nodes.getLast();
    inner = new HashSet<>(match.defines());
    List.of(start, end).forEach(inner::remove);
    positions.add(anonymous(ValueType.NODE));
    nodes.subList(1, nodes.size() - 1).forEach(this::addJunction);
    positions.add(anonymous(ValueType.NODE));
    for (Link link : match.links()) {
      hops.add(part(link, positions.get(hops.size()), positions.get(hops.size() + 1)));
    }
    for (int i = 1; i < nodes.size() - 1; i++) {
      if (!positions.get(i).equals(nodes.get(i))) {
        place(new Expr.Binary(BinaryOp.EQUAL, positions.get(i), nodes.get(i)));
      }
    }
    match.conditions().forEach(condition -> condition.conjuncts().forEach(this::place));
  }

  /** {@code where} is tested after the selection, unless it concerns only the ends. */
  List<Step> steps(PathPattern.Selector selector, @Nullable Expr where) {
    List<Step> filters = new ArrayList<>();
    for (Expr condition : where == null ? List.<Expr>of() : where.conjuncts()) {
      if (innerReads(condition).isEmpty() && !condition.hasRandom()) {
        onEnds.add(condition);
      } else {
        filters.add(new Step.Filter(condition));
      }
    }
    Link only = match.links().size() == 1 ? match.links().getFirst() : null;
    Variable found =
        only != null && only.length() != null ? only.edge() : anonymous(ValueType.LIST);
    Route route = route(found, selector.count());
    Search search = selector.groups() ? Search.ALL_SHORTEST : Search.ONE_SHORTEST;
    Link link = route.link(start, found, end, search, match.links().getFirst().clause());
    var ends =
        new Step.Match(endsIn(match.nodes()), endsIn(match.known()), List.of(link), onEnds, false);
    List<Step> steps = new ArrayList<>(List.of(context.source.markLike(ends, path)));
    steps.addAll(route.bindings());
    steps.addAll(filters);
    return steps;
  }

  private List<Variable> endsIn(List<Variable> nodes) {
    return nodes.stream().filter(node -> node.equals(start) || node.equals(end)).toList();
  }

  private Variable anonymous(ValueType type) {
    return context.variable("", type, path);
  }

  private void addJunction(Variable written) {
    Variable node =
        inner.contains(written) && !positions.contains(written)
            ? written
            : anonymous(ValueType.NODE);
    inner.add(node);
    positions.add(node);
    junctions.add(new Part(List.of(node), List.of(), ONCE));
  }

  private Part part(Link link, Variable left, Variable right) {
    Length length = link.length();
    Route route = link.route();
    if (length == null) {
      return new Part(List.of(left, right), List.of(link.between(left, right)), ONCE);
    }
    if (route == null) {
      var hop =
          new Link(
              anonymous(ValueType.NODE),
              anonymous(ValueType.EDGE),
              anonymous(ValueType.NODE),
              link.direction(),
              link.types(),
              null,
              Search.EVERY,
              link.clause(),
              null);
      return new Part(List.of(hop.left(), hop.right()), List.of(hop), length);
    }
    if (!Collections.disjoint(link.prerequisites(), inner)) {
      throw context.source.error(
          QueryException.Kind.UNSUPPORTED,
          "UnsupportedFeature",
          link,
          "Kith does not support a quantified pattern that reads the middle of its own path under a selector. Test its groups in a WHERE around the whole pattern.");
    }
    Route.Segment repeated = route.segments().getFirst();
    return new Part(
        repeated.nodes(),
        repeated.body().links(),
        repeated.times(),
        new ArrayList<>(repeated.body().conditions()));
  }

  private Set<Variable> innerReads(Expr condition) {
    Set<Variable> reads = condition.reads();
    reads.retainAll(inner);
    return reads;
  }

  private void place(Expr condition) {
    Set<Variable> reads = innerReads(condition);
    if (reads.isEmpty()) {
      onEnds.add(condition);
    } else if (!(condition instanceof Expr.Comprehension each && distribute(each))) {
      Stream.concat(junctions.stream(), hops.stream())
          .filter(
              part ->
                  reads.stream()
                      .allMatch(read -> part.nodes().contains(read) || part.edges().contains(read)))
          .findFirst()
          .map(Part::conditions)
          .orElse(onWholePath)
          .add(condition);
    }
  }

  /** Spreads {@code all} or {@code none} of a path's nodes or edges over its parts, if it can. */
  private boolean distribute(Expr.Comprehension test) {
    Expr where = test.where();
    if ((test.kind() != Expr.Comprehension.Kind.ALL && test.kind() != Expr.Comprehension.Kind.NONE)
        || where == null
        || !innerReads(where).isEmpty()
        // Copies of a subquery would multiply at each level of nesting.
        || where.contains(Expr.Subquery.class::isInstance)) {
      return false;
    }
    boolean ofNodes = test.list().equals(call("nodes", path));
    boolean ofEdges = test.list().equals(call("relationships", path));
    boolean placed = false;
    for (int i = 0; i < hops.size(); i++) {
      Part hop = hops.get(i);
      Link link = match.links().get(i);
      if (ofNodes || ofEdges || (link.length() != null && test.list().equals(link.edge()))) {
        hop.conditions().add(over(test, ofNodes ? hop.nodes() : hop.edges()));
        placed = true;
      }
    }
    if (ofNodes) {
      onEnds.add(over(test, List.of(start)));
    }
    return placed;
  }

  private Expr over(Expr.Comprehension test, List<Variable> elements) {
    var list = new Expr.ListOf(List.<Expr>copyOf(elements));
    return context.source.markLike(
        new Expr.Comprehension(test.kind(), test.item(), list, test.where(), null), test);
  }

  private Route route(Variable found, long count) {
    List<Route.Segment> segments = new ArrayList<>();
    List<Step.Let> bindings = new ArrayList<>();
    for (int i = 0; i < hops.size(); i++) {
      Link link = match.links().get(i);
      Expr edges = hops.size() == 1 ? found : item(found, segments.size());
      if (!link.edge().equals(found)) {
        bindings.add(new Step.Let(link.edge(), link.length() == null ? item(edges, 0) : edges));
      }
      segments.add(hops.get(i).segment());
      if (i < junctions.size()) {
        var hop = new Expr.PathOf(i == 0 ? start : positions.get(i), List.of(link.edge()));
        bindings.add(new Step.Let(positions.get(i + 1), item(call("nodes", hop), -1)));
        if (!junctions.get(i).conditions().isEmpty()) {
          segments.add(junctions.get(i).segment());
        }
      }
    }
    return new Route(segments, count, bindings, onWholePath);
  }

  private static Expr call(String function, Expr argument) {
    return new Expr.Invocation(function, false, List.of(argument));
  }

  private static Expr item(Expr list, long index) {
    return new Expr.Subscript(list, new Expr.Literal(index));
  }
}
