package org.kithdb.internal.cypher.runtime;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;

/**
 * Numbers ids in the order that they are added, and clears in constant time.
 *
 * <p>A table's first rows have a place in an array, which is never wiped: its number counts only if
 * that entry of {@link #ids} points back. Later rows go in a hash table, so that a few nodes of a
 * huge table take little memory.
 */
public final class IdIndex {
  public static final int ABSENT = -1;

  private static final int DIRECT_ROWS = 1 << 18;
  public static final int BYTES_EACH = 48;
  private static final int HELD_AT_A_TIME = 1024;
  private static final BlockingQueue<IdIndex> SPARE = new ArrayBlockingQueue<>(64);

  private final LongList ids = new LongList();
  private int[][] direct = {};
  private @Nullable Long2LongHashMap hashed;
  private @Nullable Budget budget;
  private int paidFor;

  private IdIndex() {}

  /** An empty index, until the frame's statement ends. */
  public static IdIndex borrow(Frame frame) {
    IdIndex index = borrowUncounted(frame);
    index.budget = frame.budget;
    return index;
  }

  /** As {@link #borrow}, for a caller that holds {@link #BYTES_EACH} for each id itself. */
  public static IdIndex borrowUncounted(Frame frame) {
    IdIndex index = Objects.requireNonNullElseGet(SPARE.poll(), IdIndex::new);
    frame.atEnd(index::giveBack);
    return index;
  }

  private void giveBack() {
    clear();
    budget = null;
    paidFor = 0;
    if (ids.items.length <= DIRECT_ROWS) {
      var _ = SPARE.offer(this);
    }
  }

  public int size() {
    return ids.size;
  }

  public long id(int number) {
    assert number < ids.size : number;
    return ids.items[number];
  }

  public int find(long id) {
    if (!isDirect(id)) {
      return hashed == null ? ABSENT : (int) hashed.get(id + 2);
    }
    int table = Ids.table(id);
    if (table >= direct.length || Ids.row(id) >= direct[table].length) {
      return ABSENT;
    }
    int number = direct[table][Ids.row(id)];
    return number < ids.size && ids.items[number] == id ? number : ABSENT;
  }

  /** The id's number, which is the old size if it is new. */
  public int add(long id) {
    int number = find(id);
    return number != ABSENT ? number : append(id);
  }

  private int append(long id) {
    int number = ids.size;
    if (number == paidFor && budget != null) {
      budget.hold(BYTES_EACH * HELD_AT_A_TIME);
      paidFor += HELD_AT_A_TIME;
    }
    ids.add(id);
    if (isDirect(id)) {
      placesOf(Ids.table(id), Ids.row(id))[Ids.row(id)] = number;
    } else {
      if (hashed == null) {
        hashed = new Long2LongHashMap(ABSENT);
      }
      // Shifted, since the null id would otherwise be the map's mark of an empty place.
      hashed.put(id + 2, number);
    }
    return number;
  }

  private int[] placesOf(int table, int row) {
    if (table >= direct.length) {
      int known = direct.length;
      direct = Arrays.copyOf(direct, table + 1);
      Arrays.fill(direct, known, table + 1, new int[0]);
    }
    if (row >= direct[table].length) {
      direct[table] = Arrays.copyOf(direct[table], Math.min(DIRECT_ROWS, 2 * row + 2));
    }
    return direct[table];
  }

  private static boolean isDirect(long id) {
    // A single-valued edge shares its row with those that it replaced.
    return Integer.compareUnsigned(Ids.row(id), DIRECT_ROWS) < 0
        && id == Ids.of(Ids.table(id), Ids.row(id));
  }

  public void clear() {
    if (budget == null && ids.size > HELD_AT_A_TIME) {
      ids.items = new long[HELD_AT_A_TIME];
    }
    ids.size = 0;
    hashed = null;
  }
}
