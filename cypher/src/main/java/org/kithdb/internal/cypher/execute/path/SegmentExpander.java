package org.kithdb.internal.cypher.execute.path;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/**
 * Lists the ways to match a segment of a route once, from a node. Its body is planned as any match.
 */
final class SegmentExpander {
  /** A segment, compiled for one direction. */
  static final class Plan {
    /** The number of its edges. */
    final int width;

    final Length times;
    private final Variable start;

    /** Each edge and the node after it, in the order of travel. */
    private final List<Variable> outputs = new ArrayList<>();

    private final Stage body;

    Plan(Route.Segment segment, boolean forward, Compiler compiler) {
      width = segment.width();
      times = segment.times();
      List<Variable> nodes = forward ? segment.nodes() : segment.nodes().reversed();
      List<Variable> edges = forward ? segment.edges() : segment.edges().reversed();
      start = nodes.getFirst();
      for (int hop = 0; hop < width; hop++) {
        outputs.add(edges.get(hop));
        outputs.add(nodes.get(hop + 1));
      }
      body = compiler.steps(List.of(segment.from(start)), Set.copyOf(outputs), false);
    }

    SegmentExpander open(Frame frame) {
      return new SegmentExpander(this, frame);
    }
  }

  final Plan plan;
  private final Frame frame;
  private final Sink body;
  private LongList hops = new LongList();
  private int found;

  private SegmentExpander(Plan plan, Frame frame) {
    this.plan = plan;
    this.frame = frame;
    body = plan.body.open(frame, Sink.last(this::take));
  }

  /** Appends each match, as an edge and then a node for each of its hops. Returns how many. */
  int from(long node, LongList matches) {
    hops = matches;
    found = 0;
    frame.ids[plan.start.slot()] = node;
    body.accept();
    body.finish();
    return found;
  }

  private boolean take() {
    frame.budget.require(2L * Long.BYTES * hops.size);
    for (Variable output : plan.outputs) {
      hops.add(frame.ids[output.slot()]);
    }
    found++;
    return true;
  }
}
