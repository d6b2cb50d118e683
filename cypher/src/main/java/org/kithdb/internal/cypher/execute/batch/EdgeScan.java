package org.kithdb.internal.cypher.execute.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Gives a relation's edges in the order of their rows, in which their properties lie too. */
public final class EdgeScan implements Producer.Plan, Splittable {
  private final ManyValuedRelation relation;
  private final Columns columns;
  private final List<Variable> adds = new ArrayList<>();
  private final int sourceColumn;
  private final int targetColumn;

  /** It reads only those of the ends that are {@code live}. */
  public EdgeScan(Operator.EdgeScan scan, Columns columns, Set<Variable> live) {
    this.columns = columns;
    relation = scan.relation();
    adds.add(scan.link().edge());
    Stream.of(scan.source(), scan.target()).filter(live::contains).forEach(adds::add);
    sourceColumn = adds.indexOf(scan.source());
    targetColumn = adds.indexOf(scan.target());
  }

  @Override
  public List<Variable> adds() {
    return adds;
  }

  @Override
  public long size(Frame frame) {
    return frame.graph.tx.rowLimit(relation);
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  @Override
  public Reader reader(Frame frame, BatchSink next) {
    var run = new Run(frame, next);
    Batch start = Batch.ofOneRow();
    return (from, to) -> run.produce(start, 0, (int) from, (int) to);
  }

  private final class Run extends Producer {
    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, adds.size());
    }

    @Override
    protected boolean produce(Batch in, int row) {
      return produce(in, row, 0, frame.graph.tx.rowLimit(relation));
    }

    boolean produce(Batch in, int row, int from, int to) {
      LongList edges = column(0);
      for (int at = from, count; at < to; at += count) {
        count = Math.min(capacity, to - at);
        TableRows.append(relation, at, at + count, edges, frame.graph);
        long version = frame.graph.reader.version;
        if (sourceColumn >= 0) {
          long[] sources = column(sourceColumn).reserve(edges.size);
          relation.gatherSources(edges.items, edges.size, sources, version);
        }
        if (targetColumn >= 0) {
          long[] targets = column(targetColumn).reserve(edges.size);
          relation.gatherTargets(edges.items, edges.size, targets, version);
        }
        note(row, edges.size);
        if (!flush(in)) {
          return false;
        }
      }
      return true;
    }
  }
}
