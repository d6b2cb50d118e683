package org.kithdb.internal.cypher.execute.path;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.batch.BulkExpander;
import org.kithdb.internal.cypher.execute.batch.Expander;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.EdgeTest;
import org.kithdb.internal.cypher.plan.HopSet;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;

/** Lists the edges at a node that a chain may take. */
final class FilteredExpander {
  /** One direction of a traversal, compiled. */
  static final class Plan {
    private final Expander.Plan unfiltered;
    private final List<EdgeTest> tests;
    private final List<Evaluator> conditions;

    /** Whether the tests pass the same edges for every row of a run. */
    final boolean isStable;

    Plan(HopSet hopSet, List<EdgeTest> tests, Compiler compiler, Layout layout) {
      unfiltered = new Expander.Plan(hopSet, layout);
      this.tests = tests;
      conditions = tests.stream().map(test -> compiler.expression(test.condition())).toList();
      isStable =
          tests.stream()
              .flatMap(test -> test.reads().stream())
              .allMatch(read -> read.kind() == Variable.Kind.PARAMETER);
    }

    FilteredExpander open(Frame frame) {
      return new FilteredExpander(this, frame);
    }
  }

  final Frame frame;
  private final Plan plan;
  private final Expander unfiltered;
  private final LongList unkept = new LongList();
  private @Nullable BulkExpander bulk;

  private FilteredExpander(Plan plan, Frame frame) {
    this.plan = plan;
    this.frame = frame;
    unfiltered = plan.unfiltered.open(frame.graph);
  }

  boolean isStable() {
    return plan.isStable;
  }

  /** Appends each neighbour, and beside it the edge if edges are wanted. */
  void from(long node, LongList nodes, @Nullable LongList wantedEdges) {
    if (plan.tests.isEmpty()) {
      unfiltered.from(node, nodes, wantedEdges);
      return;
    }
    unkept.size = 0;
    LongList edges = wantedEdges == null ? unkept : wantedEdges;
    int found = unfiltered.from(node, nodes, edges);
    int firstNode = nodes.size - found;
    int firstEdge = edges.size - found;
    nodes.size = firstNode;
    edges.size = firstEdge;
    for (int i = 0; i < found; i++) {
      if (passes(edges.items[firstEdge + i])) {
        nodes.add(nodes.items[firstNode + i]);
        edges.add(edges.items[firstEdge + i]);
      }
    }
  }

  /** Starts on some nodes, for {@link #nextNeighbours}. */
  void start(long[] nodes, int count) {
    bulk = bulk == null ? new BulkExpander(unfiltered) : bulk;
    bulk.start(nodes, count, !plan.tests.isEmpty());
  }

  /** Replaces a list's contents by more of those nodes' neighbours. Returns false at the end. */
  boolean nextNeighbours(LongList nodes) {
    boolean isFiltered = !plan.tests.isEmpty();
    int found = requireNonNull(bulk).next(Batch.FULL, nodes, isFiltered ? unkept : null);
    if (isFiltered) {
      nodes.size = 0;
      for (int i = 0; i < found; i++) {
        if (passes(unkept.items[i])) {
          nodes.add(nodes.items[i]);
        }
      }
    }
    return found > 0;
  }

  /** Appends the edges from a node to another. */
  void between(long node, long other, LongList edges) {
    int first = edges.size;
    int end = first + unfiltered.between(node, other, edges);
    edges.size = first;
    for (int i = first; i < end; i++) {
      if (passes(edges.items[i])) {
        edges.add(edges.items[i]);
      }
    }
  }

  private boolean passes(long edge) {
    for (int i = 0; i < plan.tests.size(); i++) {
      frame.set(plan.tests.get(i).edge(), new EdgeRef(edge));
      if (!plan.conditions.get(i).test(frame)) {
        return false;
      }
    }
    return true;
  }

  /** Assigns a link's list of edges, given them in the order that a traversal took them. */
  static void assign(Traversal way, long[] edges, int length, Frame frame) {
    boolean forward = way.from().equals(way.link().left());
    var list = new EdgeRef[length];
    for (int i = 0; i < length; i++) {
      list[forward ? i : length - 1 - i] = new EdgeRef(edges[i]);
    }
    frame.set(way.link().edge(), List.of(list));
  }
}
