package org.kithdb.internal.cypher.execute.path;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.execute.path.ProductGraph.Arc;
import org.kithdb.internal.cypher.execute.path.ProductGraph.Vertex;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;

/**
 * The selectors SHORTEST and ANY. It explores a {@link ProductGraph} from the row's node, only as
 * far as it must, and takes the first of the {@link RankedTrails} to each end.
 */
public final class PathSearch implements Stage {
  private final Traversal way;
  private final Route route;
  private final boolean forward;
  private final boolean countsLengths;
  private final List<SegmentExpander.Plan> segments;
  private final List<Evaluator> endConditions;
  private final List<Evaluator> bindings;
  private final List<Evaluator> pathConditions;

  public PathSearch(Traversal way, List<Expr> endConditions, Compiler compiler) {
    this.way = way;
    route = Objects.requireNonNull(way.link().route());
    forward = way.from().equals(way.link().left());
    countsLengths = way.link().search() == Search.ALL_SHORTEST;
    // In the order of travel, since each plan relies on what the one before it found of their node.
    segments =
        (forward ? route.segments() : route.segments().reversed())
            .stream().map(it -> new SegmentExpander.Plan(it, forward, compiler)).toList();
    this.endConditions = endConditions.stream().map(compiler::expression).toList();
    bindings = route.bindings().stream().map(let -> compiler.expression(let.value())).toList();
    pathConditions = route.conditions().stream().map(compiler::expression).toList();
  }

  /** A selector also finds the paths from a node back to itself, which {@link Shortest} skips. */
  public static Stage withCycles(Shortest shortest, Traversal way, Compiler compiler) {
    if (way.link().route() == null) {
      return shortest;
    }
    var search = new PathSearch(way, List.of(), compiler);
    return (frame, next) -> {
      Sink paths = shortest.open(frame, next);
      Sink cycles = search.open(frame, next);
      return Sink.streaming(
          next,
          () ->
              (frame.ids[way.from().slot()] == frame.ids[way.to().slot()] ? cycles : paths)
                  .accept());
    };
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next);
  }

  private final class Run extends StreamingSink {
    private final Frame frame;
    private final ProductGraph graph;

    /** How many paths, or lengths, the present end has had, and the length of the last. */
    private long taken;

    private int lastLength;

    Run(Frame frame, Sink next) {
      super(next);
      this.frame = frame;
      graph =
          new ProductGraph(
              segments.stream().map(it -> it.open(frame)).toList(),
              way.length().max(),
              frame.budget);
    }

    @Override
    public boolean accept() {
      try {
        graph.start(frame.ids[way.from().slot()]);
        return way.into() ? selectToKnownEnd() : selectToEachEnd();
      } finally {
        graph.clear();
      }
    }

    private boolean selectToKnownEnd() {
      long end = frame.ids[way.to().slot()];
      Vertex target;
      for (int i = 0; (target = graph.target(i)) != null; i++) {
        if (target.state.node() == end) {
          return select(target);
        }
      }
      return true;
    }

    private boolean selectToEachEnd() {
      Vertex target;
      for (int i = 0; (target = graph.target(i)) != null; i++) {
        frame.ids[way.to().slot()] = target.state.node();
        if (holdAll(endConditions) && !select(target)) {
          return false;
        }
      }
      return true;
    }

    /** Where the explored part has too few paths, it explores further and takes the longer ones. */
    private boolean select(Vertex target) {
      taken = 0;
      lastLength = -1;
      int covered = -1;
      graph.exploreTo(target.distance);
      while (true) {
        var trails = new RankedTrails(target, graph.radius(), frame.budget);
        for (RankedTrails.Suffix trail; (trail = trails.next()) != null; ) {
          if (trail.length > covered && assign(trail, target)) {
            taken += countsLengths && trail.length == lastLength ? 0 : 1;
            lastLength = trail.length;
            if (!next.accept()) {
              return false;
            }
            if (taken == route.count()) {
              trails.limitTo(countsLengths ? lastLength : -1);
            }
          }
        }
        if (taken == route.count() || graph.isComplete()) {
          return true;
        }
        covered = graph.radius();
        graph.exploreTo(2L * covered - target.distance + 1);
      }
    }

    /** Puts a path in the row, and returns whether it meets the conditions. */
    private boolean assign(RankedTrails.Suffix trail, Vertex target) {
      List<List<EdgeRef>> parts = new ArrayList<>();
      segments.forEach(_ -> parts.add(new ArrayList<>()));
      for (Arc arc : trail.arcs()) {
        for (long edge : arc.edges) {
          parts.get(arc.from.state.segment()).add(new EdgeRef(edge));
        }
      }
      if (!forward) {
        Collections.reverse(parts);
        parts.forEach(Collections::reverse);
      }
      frame.ids[way.to().slot()] = target.state.node();
      frame.set(way.link().edge(), parts.size() == 1 ? parts.getFirst() : parts);
      for (int i = 0; !pathConditions.isEmpty() && i < bindings.size(); i++) {
        frame.set(route.bindings().get(i).variable(), bindings.get(i).eval(frame));
      }
      return holdAll(pathConditions);
    }

    private boolean holdAll(List<Evaluator> conditions) {
      return conditions.stream().allMatch(condition -> condition.test(frame));
    }
  }
}
