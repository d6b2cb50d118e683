package org.kithdb.internal.cypher.execute.batch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Dataflow;
import org.kithdb.internal.cypher.plan.Hop;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.SharedHop;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Operand;

/**
 * Finds edges by id or through an index, and gives their ends each way round that the pattern
 * allows.
 */
public final class EdgeSeek implements Producer.Plan {
  private final Operator.EdgeSeek seek;
  private final Link link;
  private final Columns columns;
  private final @Nullable Operand value;
  private final @Nullable IndexReader index;
  private final boolean isLoop;

  public EdgeSeek(Operator.EdgeSeek seek, Columns columns, Compiler compiler) {
    this.seek = seek;
    this.columns = columns;
    link = seek.link();
    value = seek.byId() == null ? null : Operand.of(seek.byId().right(), columns, compiler);
    index = seek.query() == null ? null : new IndexReader(seek.query(), columns, compiler);
    isLoop = link.left().equals(link.right());
  }

  @Override
  public List<Variable> adds() {
    return Dataflow.defines(seek);
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    List<Variable> adds = adds();
    return new Producer(frame, next, columns, adds.size()) {
      @Override
      protected boolean produce(Batch in, int row) {
        if (index != null) {
          mostCapacity = seek.cutoff() == null ? mostCapacity : IndexReader.CHUNK;
          return index.read(in, row, frame, edge -> giveEachWay(in, row, edge))
              != IndexReader.End.UNWANTED;
        }
        Object wanted = requireNonNull(value).eval(in, row, frame);
        if (wanted == null || requireNonNull(seek.byId()).operator() != BinaryOp.IN) {
          return giveEachWay(in, row, IdSeek.idIn(wanted, frame.graph));
        }
        return Values.asList(wanted).stream()
            .mapToLong(item -> IdSeek.idIn(item, frame.graph))
            .distinct()
            .allMatch(edge -> giveEachWay(in, row, edge));
      }

      private boolean giveEachWay(Batch in, int row, long edge) {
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

      private boolean giveShared(Batch in, int row, SharedHop hop, long edge) {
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

      private boolean give(Batch in, int row, long left, long edge, long right) {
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
