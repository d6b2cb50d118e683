package org.kithdb.internal.catalog;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.kithdb.error.LimitException;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Structure;

/**
 * Which of a table's rows are in use, and how often each has been reused. The log names the row
 * that each new node or edge takes, so the choice may be any free one.
 */
public final class Rows implements Structure {
  private static final int MAX_ROWS = 2_000_000_000;
  private static final int MOST_REMEMBERED = 1 << 12;
  private static final IntHashSet NO_ROWS = new IntHashSet();

  private static final int LIMIT = 0;
  private static final int DELETED = 1;
  private static final int FREE = 2;

  /** A copy has cut off dead rows below this one, so their ids must not be given again. */
  private static final int FORMER_LIMIT = 3;

  /** The generation with which those rows come back. */
  private static final int NEXT_GENERATION = 4;

  /** The numbers above. */
  private final Cells header;

  private final Cells deleted;

  /** The deleted rows that may be taken again. */
  private final Cells free;

  private final Cells generations;

  /** Rows that were freed lately, and may have been taken since. They spare a search. */
  private final IntArrayList hints = new IntArrayList();

  private int searchFrom;

  Rows(Store store, String name) {
    header = store.cells(name, Cells.Width.LONG);
    deleted = store.cells(name + "/deleted", Cells.Width.BIT);
    free = store.cells(name + "/free", Cells.Width.BIT);
    generations = store.cells(name + "/generations", Cells.Width.INT);
    belongTo(this);
  }

  void belongTo(Structure owner) {
    Stream.of(header, deleted, free, generations).forEach(cells -> cells.belongTo(owner));
  }

  public int limit(long version) {
    return (int) header.getLong(LIMIT, version);
  }

  public int count(long version) {
    return limit(version) - (int) header.getLong(DELETED, version);
  }

  public boolean exists(int row, long version) {
    return row < limit(version) && row >= 0 && !deleted.getBit(row, version);
  }

  /** How often a row has been reused. It does not change until the row is taken again. */
  int generation(int row, long version) {
    return generations.getInt(row, version);
  }

  /** A row that {@link #take} will accept. */
  public int choose() {
    return choose(NO_ROWS);
  }

  /** As {@link #choose()}, and not one of {@code claimed}. */
  public int choose(IntHashSet claimed) {
    int limit = limit(LATEST);
    long freeRows = header.getLong(FREE, LATEST);
    while (freeRows > 0 && !hints.isEmpty()) {
      int row = hints.popInt();
      if (free.getBit(row, LATEST) && !claimed.contains(row)) {
        return row;
      }
    }
    if (freeRows > claimed.size()) {
      int row = nextFree(searchFrom, limit, claimed);
      searchFrom = row < limit ? row : nextFree(0, limit, claimed);
      assert searchFrom < limit;
      return searchFrom;
    }
    int row = limit;
    while (!claimed.isEmpty() && claimed.contains(row)) {
      row++;
    }
    return row;
  }

  private int nextFree(int from, int limit, IntHashSet claimed) {
    int row = free.nextSetBit(from, limit, LATEST);
    while (row < limit && claimed.contains(row)) {
      row = free.nextSetBit(row + 1, limit, LATEST);
    }
    return row;
  }

  /** Whether {@link #take} will accept a row. */
  public boolean isAvailable(int row) {
    return row >= limit(LATEST) || free.getBit(row, LATEST);
  }

  /** Takes a free row, or one that was never used. All of its cells are zero. */
  public void take(int row) {
    int limit = limit(LATEST);
    if (row >= limit) {
      append(row + 1 - limit);
      for (int skipped = limit; skipped < row; skipped++) {
        // It is one generation behind, so that its first taker gets the id that it has now.
        generations.set(skipped, generation(skipped, LATEST) - 1L);
        delete(skipped);
        free.set(skipped, 1);
        adjust(FREE, 1);
      }
      return;
    }
    if (!free.getBit(row, LATEST)) {
      throw new IllegalStateException("Row " + row + " is not free.");
    }
    free.set(row, 0);
    deleted.set(row, 0);
    generations.set(row, generation(row, LATEST) + 1L);
    adjust(FREE, -1);
    adjust(DELETED, -1);
  }

  /** Takes rows that were never used, and returns the first. */
  public int append(int count) {
    if (count > MAX_ROWS - limit(LATEST)) {
      throw new LimitException("A table can have at most %,d rows.".formatted(MAX_ROWS));
    }
    int first = adjust(LIMIT, count) - count;
    for (int row = first;
        row < Math.min(first + count, header.getLong(FORMER_LIMIT, LATEST));
        row++) {
      generations.set(row, header.getLong(NEXT_GENERATION, LATEST));
    }
    return first;
  }

  public void delete(int row) {
    assert exists(row, LATEST);
    deleted.set(row, 1);
    adjust(DELETED, 1);
  }

  /** Frees a deleted row, unless it has no new id to give. Older readers still see what it held. */
  public void recycle(int row) {
    if (generation(row, LATEST) < Ids.LAST_GENERATION) {
      free.set(row, 1);
      adjust(FREE, 1);
      if (hints.size() < MOST_REMEMBERED) {
        hints.pushInt(row);
      }
    }
  }

  @Override
  public void copy(StoreCopy copy) {
    copy(copy, _ -> false);
  }

  /**
   * Copies all but the dead rows at the end.
   *
   * @param isReserved tells the deleted rows whose ids are still in use
   */
  void copy(StoreCopy copy, IntPredicate isReserved) {
    long version = copy.version();
    int end = limit(version);
    long formerLimit = header.getLong(FORMER_LIMIT, version);
    long nextGeneration = end < formerLimit ? header.getLong(NEXT_GENERATION, version) : 0;
    while (deleted.getBit(end - 1, version)
        && generation(end - 1, version) < Ids.MIDDLE_GENERATION
        && !isReserved.test(end - 1)) {
      nextGeneration = Math.max(nextGeneration, generation(--end, version) + 1L);
    }
    int limit = end;
    var target = new Rows(copy.target(), header.name());
    target.append(limit);
    copy.keep(generations, row -> row < limit);
    for (int row = 0; (row = deleted.nextSetBit(row, limit, version)) < limit; row++) {
      target.delete(row);
      if (!isReserved.test(row)) {
        target.recycle(row);
      }
      copy.advance();
    }
    target.header.set(FORMER_LIMIT, Math.max(formerLimit, limit(version)));
    target.header.set(NEXT_GENERATION, nextGeneration);
  }

  void check(Object table, long version, Faults faults) {
    int gone = 0;
    int freed = 0;
    for (int row = 0; row < Math.max(deleted.limit(), free.limit()); row++) {
      boolean isGone = deleted.getBit(row, version);
      gone += isGone ? 1 : 0;
      if (free.getBit(row, version)) {
        freed++;
        if (!isGone) {
          faults.add(table, "row " + row + " is in use, and listed as free");
        }
      }
    }
    faults.expectEqual(table, "the number of rows", count(version), limit(version) - (long) gone);
    faults.expectEqual(table, "the number of free rows", header.getLong(FREE, version), freed);
  }

  private int adjust(int field, int amount) {
    int value = (int) header.getLong(field, LATEST) + amount;
    header.set(field, value);
    return value;
  }
}
