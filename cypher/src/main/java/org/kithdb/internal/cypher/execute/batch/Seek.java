package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Property;

/**
 * Finds nodes by a property's value. Where no {@link ValueLookup} can tell, it gives every node.
 */
final class Seek implements Producer.Plan {
  private final Operator.Seek seek;
  private final Columns columns;
  private final Operand value;
  private final Set<Property> indexed;

  Seek(Operator.Seek seek, Columns columns, Compiler compiler, Layout layout) {
    this.seek = seek;
    this.columns = columns;
    value = Operand.of(seek.value(), columns, compiler);
    indexed = seek.properties().stream().filter(layout::isIndexed).collect(Collectors.toSet());
  }

  @Override
  public List<Variable> adds() {
    return List.of(seek.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final ValueLookup byIndex;
    private final ValueLookup byHash;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
      byIndex = new IndexLookup(frame.graph.tx);
      byHash = new HashLookup(frame, seek.properties().size());
    }

    @Override
    protected boolean produce(IdBatch in, int row) {
      Object wanted = value.tryEval(in, row, frame);
      if (wanted instanceof QueryException) {
        return seek.properties().stream().allMatch(property -> giveAll(in, row, property.table()));
      }
      if (wanted == null) {
        return true;
      }
      for (Property property : seek.properties()) {
        ValueLookup lookup = indexed.contains(property) ? byIndex : byHash;
        int[] rows =
            !seek.isList()
                ? lookup.find(property, wanted)
                : wanted instanceof List<?> list ? lookup.findAny(property, list) : null;
        if (!(rows == null
            ? giveAll(in, row, property.table())
            : give(in, row, property.table(), rows))) {
          return false;
        }
      }
      return true;
    }
  }
}
