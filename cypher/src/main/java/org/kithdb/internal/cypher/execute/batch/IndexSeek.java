package org.kithdb.internal.cypher.execute.batch;

import java.util.BitSet;
import java.util.List;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.index.ValueIndex;

/** Finds nodes through an index. */
public final class IndexSeek implements Producer.Plan {
  private final Operator.IndexSeek seek;
  private final Columns columns;
  private final IndexReader reader;
  private final BitSet tables = new BitSet();

  public IndexSeek(Operator.IndexSeek seek, Columns columns, Compiler compiler) {
    this.seek = seek;
    this.columns = columns;
    reader = new IndexReader(seek.query(), columns, compiler);
    seek.tables().forEach(table -> tables.set(table.id));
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
    private static final int SCANNED_AT_ONCE = 256;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
      if (seek.query().cutoff() != null) {
        mostCapacity = IndexReader.CHUNK;
      }
    }

    @Override
    protected boolean produce(Batch in, int row) {
      IndexReader.End end = reader.read(in, row, frame, id -> give(in, row, id));
      TopKCutoff cutoff = seek.query().cutoff();
      // Null sorts last, so only an ascending top-k that is full can do without such nodes.
      return end != IndexReader.End.UNWANTED
          && (cutoff == null
              || !seek.addsNulls()
              || (end == IndexReader.End.CUT_OFF && !cutoff.descending())
              || giveUnindexed(in, row, cutoff.key()));
    }

    private boolean give(Batch in, int row, long node) {
      if (!tables.get(Ids.table(node))) {
        return true;
      }
      column(0).add(node);
      return added(in, row, 1);
    }

    /** Gives the label's nodes that lack the property, if the counts say that there are any. */
    private boolean giveUnindexed(Batch in, int row, String key) {
      GraphReader tx = frame.graph.tx;
      ValueIndex index = seek.query().index();
      List<LabelPredicate> labelled = frame.graph.schema.labelled(index.scope().label());
      if (labelled.stream().mapToLong(tx::count).sum()
          == tx.atVersion(at -> index.size(at.version))) {
        return true;
      }
      int[] rows = new int[SCANNED_AT_ONCE];
      for (LabelPredicate nodes : labelled) {
        StoredProperty property = nodes.table().findProperty(key, frame.graph.commit);
        for (int from = 0, found;
            (found = tx.scan(nodes, from, rows)) > 0;
            from = rows[found - 1] + 1) {
          for (int i = 0; i < found; i++) {
            if ((property == null || tx.isNull(property, rows[i]))
                && !give(in, row, Ids.of(nodes.table().id, rows[i]))) {
              return false;
            }
          }
        }
      }
      return true;
    }
  }
}
