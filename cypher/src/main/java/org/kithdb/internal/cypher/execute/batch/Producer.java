package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;

/** An operator that gives any number of longer rows for each row of a batch. */
abstract class Producer implements BatchSink {
  /** A compiled producer. */
  interface Plan extends BatchStage {
    /** The variables of its new columns. */
    List<Variable> adds();
  }

  /** Batches start small, in case few rows are wanted, and double up to this. */
  private static final int FULL = 512;

  protected final Frame frame;
  private final BatchSink next;
  private final int inherited;
  private final IdBatch out;

  /** For each waiting row, the incoming row that it extends. */
  private int[] origins = new int[16];

  private int waiting;
  private int[] scanned = {};
  protected int capacity = 16;
  protected int mostCapacity = FULL;

  Producer(Frame frame, BatchSink next, Columns incoming, int added) {
    this.frame = frame;
    this.next = next;
    inherited = incoming.width();
    out = new IdBatch(inherited + added);
  }

  /** Appends the new columns of one incoming row's results, and reports them by {@link #added}. */
  protected abstract boolean produce(IdBatch in, int row);

  /** One of the new columns. */
  protected final LongList column(int index) {
    return out.columns[inherited + index];
  }

  @Override
  public boolean accept(IdBatch in) {
    for (int row = 0; row < in.size; row++) {
      if (!produce(in, row)) {
        return false;
      }
    }
    return flush(in);
  }

  /** Notes rows just appended. Returns false if no more are wanted. */
  protected final boolean added(IdBatch in, int row, int count) {
    assert row < in.size && count >= 0;
    if (waiting + count > origins.length) {
      origins = Arrays.copyOf(origins, Math.max(waiting + count, 2 * origins.length));
    }
    for (int i = 0; i < count; i++) {
      origins[waiting++] = row;
    }
    return waiting < capacity || flush(in);
  }

  private boolean flush(IdBatch in) {
    if (waiting == 0) {
      return true;
    }
    for (int column = 0; column < inherited; column++) {
      long[] from = in.column(column);
      long[] to = out.columns[column].reserve(waiting);
      for (int i = 0; i < waiting; i++) {
        to[i] = from[origins[i]];
      }
    }
    assert inherited == out.columns.length || column(0).size == waiting : "a row was not reported";
    out.size = waiting;
    waiting = 0;
    capacity = Math.min(2 * capacity, mostCapacity);
    frame.budget.tick();
    boolean wanted = next.accept(out);
    for (LongList column : out.columns) {
      column.size = 0;
    }
    return wanted;
  }

  /** Gives some ids as the one new column. */
  protected final boolean give(IdBatch in, int row, long[] ids) {
    for (long id : ids) {
      column(0).add(id);
      if (!added(in, row, 1)) {
        return false;
      }
    }
    return true;
  }

  /** Gives the nodes of several tables that bear a label, as the one new column. */
  protected final boolean giveAll(IdBatch in, int row, List<LabelPredicate> nodes) {
    for (int i = 0; i < nodes.size(); i++) {
      if (!giveAll(in, row, nodes.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Gives the nodes of a table that bear a label, as the one new column. */
  protected final boolean giveAll(IdBatch in, int row, LabelPredicate nodes) {
    if (nodes.holdsForAll()) {
      return giveAll(in, row, nodes.table());
    }
    for (int from = 0; ; ) {
      scanned = scanned.length == capacity ? scanned : new int[capacity];
      int found = frame.graph.tx.scan(nodes, from, scanned);
      for (int i = 0; i < found; i++) {
        column(0).add(Ids.of(nodes.table().id, scanned[i]));
      }
      boolean wanted = added(in, row, found);
      if (!wanted || found < scanned.length) {
        return wanted;
      }
      from = scanned[found - 1] + 1;
    }
  }

  /** Gives every row of a table as the one new column. */
  protected final boolean giveAll(IdBatch in, int row, StoredNodes table) {
    ReadTx tx = frame.graph.tx;
    LongList ids = column(0);
    int limit = tx.rowLimit(table);
    for (int at = 0; at < limit; ) {
      int before = ids.size;
      for (int end = (int) Math.min(limit, (long) at + capacity); at < end; at++) {
        if (tx.exists(table, at)) {
          ids.add(Ids.of(table.id(), at));
        }
      }
      if (!added(in, row, ids.size - before)) {
        return false;
      }
    }
    return true;
  }
}
