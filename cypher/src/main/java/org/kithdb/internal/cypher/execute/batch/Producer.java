package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** An operator that gives any number of longer rows for each row of a batch. */
public abstract class Producer implements BatchSink {
  /** A compiled operator that adds columns. */
  public interface Plan extends BatchStage {
    /** The variables of its new columns. A weight among them replaces the one that it was given. */
    List<Variable> adds();
  }

  /** Batches start small, in case few rows are wanted, and grow until they are full. */
  static final int FIRST_CAPACITY = 16;

  static final int GROWTH = 4;

  private static final int[] NO_ROWS = {};

  protected final Frame frame;
  protected final Batch out;
  private final BatchSink next;
  private final Columns incoming;

  /** For each waiting row, the incoming row that it extends. */
  private int[] origins = NO_ROWS;

  private int waiting;
  protected int capacity = FIRST_CAPACITY;
  protected int mostCapacity = Batch.FULL;

  protected Producer(Frame frame, BatchSink next, Columns incoming, int addedIds) {
    this(frame, next, incoming, addedIds, 0);
  }

  protected Producer(Frame frame, BatchSink next, Columns incoming, int addedIds, int addedValues) {
    this.frame = frame;
    this.next = next;
    this.incoming = incoming;
    out = new Batch(incoming.keptIdCount() + addedIds, incoming.keptValueCount() + addedValues);
  }

  /** Appends the new columns of one incoming row's results, and reports them by {@link #added}. */
  protected abstract boolean produce(Batch in, int row);

  /** One of the new columns of ids. */
  protected final LongList column(int index) {
    return out.ids[incoming.keptIdCount() + index];
  }

  /** How many rows have been added and not yet passed on. */
  protected final int waiting() {
    return waiting;
  }

  @Override
  public boolean accept(Batch in) {
    for (int row = 0; row < in.size; row++) {
      if (!produce(in, row)) {
        return false;
      }
    }
    return flush(in);
  }

  /** Notes rows just appended. Returns false if no more are wanted. */
  protected final boolean added(Batch in, int row, int count) {
    note(row, count);
    return waiting < capacity || flush(in);
  }

  /** As {@link #added}, but passes nothing on. */
  protected final void note(int row, int count) {
    if (waiting + count > origins.length) {
      origins = Arrays.copyOf(origins, Math.max(waiting + count, 2 * origins.length + 4));
    }
    for (int i = 0; i < count; i++) {
      origins[waiting++] = row;
    }
  }

  protected final boolean flush(Batch in) {
    if (waiting == 0) {
      return true;
    }
    incoming.pass(in, origins, waiting, out);
    waiting = 0;
    capacity = Math.min(GROWTH * capacity, mostCapacity);
    frame.budget.tick();
    boolean wanted = next.accept(out);
    for (LongList column : out.ids) {
      column.size = 0;
    }
    return wanted;
  }

  /** Gives a range of an array of ids as the one new column. */
  protected final boolean give(Batch in, int row, long[] ids, int from, int to) {
    LongList column = column(0);
    for (int at = from, count; at < to; at += count) {
      count = Math.min(to - at, capacity - waiting);
      System.arraycopy(ids, at, column.reserve(count), column.size, count);
      column.size += count;
      if (!added(in, row, count)) {
        return false;
      }
    }
    return true;
  }

  /** Gives the nodes of a table that bear a label, as the one new column. */
  protected final boolean giveAll(Batch in, int row, LabelPredicate nodes) {
    return giveRange(in, row, nodes, 0, frame.graph.tx.rowLimit(nodes.table()));
  }

  /** Gives every row of a table as the one new column. */
  protected final boolean giveAll(Batch in, int row, StoredNodes table) {
    return giveAll(in, row, new LabelPredicate(table, null, false));
  }

  /** As {@link #giveAll}, for a range of the table's rows. */
  protected final boolean giveRange(Batch in, int row, LabelPredicate nodes, int from, int to) {
    LongList ids = column(0);
    for (int at = from; at < to; ) {
      int before = ids.size;
      at = TableRows.append(nodes, at, to, capacity - waiting, ids, frame.graph);
      if (!added(in, row, ids.size - before)) {
        return false;
      }
    }
    return true;
  }
}
