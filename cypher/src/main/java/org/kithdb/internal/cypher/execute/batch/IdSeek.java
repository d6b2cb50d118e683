package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Operand;
import org.kithdb.internal.graph.ElementIds;
import org.kithdb.query.QueryException;

/** Finds nodes by their ids. */
public final class IdSeek implements Producer.Plan {
  private final Operator.IdSeek seek;
  private final Columns columns;
  private final Operand value;

  public IdSeek(Operator.IdSeek seek, Columns columns, Compiler compiler) {
    this.seek = seek;
    this.columns = columns;
    value = Operand.of(seek.value(), columns, compiler);
  }

  /** The only id that a value could stand for, or the null id. */
  static long idIn(@Nullable Object value, Graph graph) {
    return switch (value) {
      case NodeRef node -> node.id();
      case EdgeRef edge -> edge.id();
      case Number number -> graph.tx.resolve(number.longValue());
      case String text -> graph.tx.resolve(ElementIds.publicIdIn(text));
      case null, default -> Ids.NULL;
    };
  }

  @Override
  public List<Variable> adds() {
    return List.of(seek.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Producer(frame, next, columns, 1) {
      @Override
      protected boolean produce(Batch in, int row) {
        Object wanted = value.tryEval(in, row, frame);
        if (wanted == null || !(seek.isList() || wanted instanceof QueryException)) {
          return giveIfThere(in, row, idIn(wanted, frame.graph));
        }
        return wanted instanceof List<?> list
            ? list.stream()
                .mapToLong(item -> idIn(item, frame.graph))
                .distinct()
                .allMatch(id -> giveIfThere(in, row, id))
            : seek.tables().stream().allMatch(table -> giveAll(in, row, table));
      }

      private boolean giveIfThere(Batch in, int row, long id) {
        if (frame.graph.layout().findTable(id) instanceof StoredNodes table
            && seek.tables().contains(table)
            && frame.graph.exists(id)) {
          column(0).add(id);
          return added(in, row, 1);
        }
        return true;
      }
    };
  }
}
