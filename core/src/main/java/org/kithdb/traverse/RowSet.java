package org.kithdb.traverse;

import java.util.Arrays;
import java.util.Objects;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;
import org.kithdb.schema.Table;

/**
 * A set of one table's rows that remembers the order in which they were added, and so is both the
 * visited set and the queue of a breadth-first walk.
 *
 * {@snippet :
 * RowSet seen = RowSet.borrow(tx, persons);
 * seen.add(start);
 * for (int i = 0; i < seen.size(); i++) {
 *   for (friends.seek(seen.row(i)); friends.next(); ) seen.add(friends.neighbour());
 * }
 * }
 *
 * <p>It takes a bit for each row of the table. Clearing costs only as much as was added.
 */
public final class RowSet {
  private static final Scratch<RowSet> KIND = Scratch.of(RowSet::new);

  private long[] words = {};
  private int[] rows = {};
  private int size;

  private RowSet() {}

  /** Borrows an empty set, for the rows that {@code table} has now. */
  public static RowSet borrow(ReadTx tx, Table table) {
    RowSet set = tx.borrow(KIND);
    set.reset(tx.rowLimit(table));
    return set;
  }

  /** Empties the set and makes room for the rows below a limit. */
  void reset(int rowLimit) {
    clear();
    int needed = Math.ceilDiv(rowLimit, Long.SIZE);
    if (words.length < needed) {
      words = new long[Capacity.above(needed)];
    }
  }

  /** Adds a row. Returns false if it was there already. */
  public boolean add(int row) {
    long word = words[row >>> 6];
    words[row >>> 6] = word | 1L << row;
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, Capacity.above(size));
    }
    // No branch: whether a neighbour is new is close to a coin toss.
    int added = (int) (~word >>> row) & 1;
    rows[size] = row;
    size += added;
    return added != 0;
  }

  /** Adds every neighbour of a node. */
  public void addNeighbours(EdgeCursor edges, int node) {
    long[] words = this.words;
    edges.seek(node);
    for (int n; (n = edges.nextRun()) > 0; ) {
      if (size + n > rows.length) {
        rows = Arrays.copyOf(rows, Capacity.above(size + n));
      }
      // In locals, so that the loop stores nothing but the set itself.
      int[] rows = this.rows;
      int end = size;
      try {
        for (int i = 0; i < n; i++) {
          int row = edges.neighbour(i);
          long word = words[row >>> 6];
          words[row >>> 6] = word | 1L << row;
          rows[end] = row;
          end += (int) (~word >>> row) & 1;
        }
      } finally {
        size = end;
      }
    }
  }

  /** Whether a row was added; false for {@link ReadTx#NONE}. */
  public boolean contains(int row) {
    int at = row >>> 6;
    return at < words.length && (words[at] & 1L << row) != 0;
  }

  /** 1 if a row of the table was added and 0 if not, for loops that cannot afford a branch. */
  public int count(int row) {
    return (int) (words[row >>> 6] >>> row) & 1;
  }

  /** The number of rows in the set. */
  public int size() {
    return size;
  }

  /** The row that was added {@code index}th, counting from 0. */
  public int row(int index) {
    return rows[Objects.checkIndex(index, size)];
  }

  /** Removes every row. */
  public void clear() {
    if (size > words.length / 8) {
      Arrays.fill(words, 0);
    } else {
      for (int i = 0; i < size; i++) {
        words[rows[i] >>> 6] = 0;
      }
    }
    size = 0;
  }
}
