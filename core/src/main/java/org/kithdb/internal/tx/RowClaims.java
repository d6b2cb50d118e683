package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;

import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.kithdb.internal.catalog.StoredTable;

/**
 * The rows that parked transactions have given to their new nodes and edges. Their callers may hold
 * the ids, so others pass these rows over, and each gets its own back when it is replayed.
 */
public final class RowClaims {
  /** By table id, which stays the same when a replay makes the table again. */
  private final Int2ObjectHashMap<IntHashSet> claimed = new Int2ObjectHashMap<>();

  /** Spares most writers the lock. Only the holder of the turn sets it. */
  private volatile boolean hasClaims;

  /** A row for a new node or edge. */
  int choose(StoredTable table) {
    return hasClaims ? chooseUnclaimed(table) : table.rows.choose();
  }

  private synchronized int chooseUnclaimed(StoredTable table) {
    IntHashSet rows = claimed.get(table.id);
    return rows == null ? table.rows.choose() : table.rows.choose(rows);
  }

  private synchronized void claim(int table, IntArrayList rows, int from) {
    IntHashSet all = claimed.computeIfAbsent(table, _ -> new IntHashSet());
    for (int i = from; i < rows.size(); i++) {
      all.add(rows.getInt(i));
    }
    hasClaims = true;
  }

  private synchronized void release(int table, IntArrayList rows, int count) {
    IntHashSet all = requireNonNull(claimed.get(table));
    for (int i = 0; i < count; i++) {
      all.remove(rows.getInt(i));
    }
    if (all.isEmpty()) {
      claimed.remove(table);
    }
    hasClaims = !claimed.isEmpty();
  }

  /** The rows of one table that a transaction has taken, in order. The first are claimed. */
  private static final class Taken {
    final IntArrayList rows = new IntArrayList();
    int claimed;
    int next;
  }

  /** The new rows of one open transaction. */
  public final class Claimant {
    private final Int2ObjectHashMap<Taken> byTable = new Int2ObjectHashMap<>();
    private boolean released;
    private int size;

    /** The row that it took at this point before, or else a new one. */
    int choose(StoredTable table) {
      if (released) {
        return RowClaims.this.choose(table);
      }
      Taken taken = byTable.computeIfAbsent(table.id, _ -> new Taken());
      while (taken.next < taken.claimed) {
        int row = taken.rows.getInt(taken.next++);
        if (table.rows.isAvailable(row)) {
          return row;
        }
      }
      int row = RowClaims.this.choose(table);
      taken.rows.addInt(row);
      size++;
      return row;
    }

    public int size() {
      return size;
    }

    /** Keeps its rows from others. For the holder of the turn, before it is parked. */
    public void claim() {
      byTable.forEachInt(
          (table, taken) -> {
            RowClaims.this.claim(table, taken.rows, taken.claimed);
            taken.claimed = taken.rows.size();
            taken.next = 0;
          });
    }

    /** Ends its claims, since it will not be replayed again. */
    public void release() {
      released = true;
      byTable.forEachInt(
          (table, taken) -> {
            if (taken.claimed > 0) {
              RowClaims.this.release(table, taken.rows, taken.claimed);
            }
          });
      byTable.clear();
    }
  }
}
