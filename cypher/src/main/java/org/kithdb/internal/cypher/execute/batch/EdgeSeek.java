package org.kithdb.internal.cypher.execute.batch;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Hop;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.SharedHop;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;

/** Finds an edge by its id, and gives its ends each way round that the pattern allows. */
final class EdgeSeek implements Producer.Plan {
  private final Operator.EdgeSeek seek;
  private final Link link;
  private final Columns columns;
  private final Operand value;
  private final boolean isLoop;

  EdgeSeek(Operator.EdgeSeek seek, Columns columns, Compiler compiler) {
    this.seek = seek;
    this.columns = columns;
    link = seek.link();
    value = Operand.of(seek.value(), columns, compiler);
    isLoop = link.left().equals(link.right());
  }

  @Override
  public List<Variable> adds() {
    List<Variable> adds = new ArrayList<>(List.of(link.edge()));
    if (!seek.leftKnown()) {
      adds.add(link.left());
    }
    if (!seek.rightKnown() && !isLoop) {
      adds.add(link.right());
    }
    return adds;
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    List<Variable> adds = adds();
    return new Producer(frame, next, columns, adds.size()) {
      @Override
      protected boolean produce(IdBatch in, int row) {
        long edge = IdSeek.idIn(value.eval(in, row, frame), frame.graph);
        SharedHop shared = seek.hopSet().shared();
        if (shared != null && shared.table().id == Ids.table(edge)) {
          return !frame.graph.exists(edge) || giveShared(in, row, shared, edge);
        }
        for (Hop hop : seek.hopSet().hops()) {
          if (hop.relation().id() != Ids.table(edge) || !frame.graph.exists(edge)) {
            continue;
          }
          long left = hop.outward() ? frame.graph.source(edge) : frame.graph.target(edge);
          long right = frame.graph.otherEnd(edge, left);
          boolean turns = hop.relation().isUndirected() && hop.bothWays() && left != right;
          if ((!(hop.skipsLoops() && left == right) && !give(in, row, left, edge, right))
              || (turns && !give(in, row, right, edge, left))) {
            return false;
          }
        }
        return true;
      }

      private boolean giveShared(IdBatch in, int row, SharedHop hop, long edge) {
        if (!link.types().isEmpty() && !link.types().contains(frame.graph.type(edge))) {
          return true;
        }
        long source = frame.graph.source(edge);
        long target = frame.graph.target(edge);
        boolean forward = hop.direction() != Direction.IN;
        boolean back = hop.direction() != Direction.OUT && !(forward && source == target);
        return (!forward || !joins(hop, source, target) || give(in, row, source, edge, target))
            && (!back || !joins(hop, target, source) || give(in, row, target, edge, source));
      }

      private boolean joins(SharedHop hop, long left, long right) {
        Layout layout = frame.graph.layout();
        return hop.from().contains(layout.table(left)) && hop.to().contains(layout.table(right));
      }

      private boolean give(IdBatch in, int row, long left, long edge, long right) {
        if ((isLoop && left != right)
            || (seek.leftKnown() && columns.reader(link.left()).id(in, row, frame) != left)
            || (seek.rightKnown() && columns.reader(link.right()).id(in, row, frame) != right)) {
          return true;
        }
        for (int i = 0; i < adds.size(); i++) {
          column(i).add(i == 0 ? edge : adds.get(i).equals(link.left()) ? left : right);
        }
        return added(in, row, 1);
      }
    };
  }
}
