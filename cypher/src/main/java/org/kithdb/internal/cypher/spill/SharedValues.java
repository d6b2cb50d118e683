package org.kithdb.internal.cypher.spill;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;

/**
 * Weighs rows that share values, as those of an UNWIND share its list. A value that the row before
 * had is counted only there. One whose copies would fill a file is pinned: it stays on the heap,
 * and files hold its number.
 */
final class SharedValues {
  static final int NOT_PINNED = -1;

  private static final int LEAST_PINNED_BYTES = 512;
  private static final int COPIED_BYTES_BEFORE_PINNING = 64 << 10;
  private static final int PIN_QUOTAS_IN_LIMIT = 8;

  /** The latest value of one column. */
  private static final class Streak {
    @Nullable Object value;
    long bytes;
    long rows;
    boolean pinned;
    boolean hasPinnedAny;
  }

  private final Budget budget;
  private final Streak[] streaks;
  private final List<Object> pins = new ArrayList<>();
  private @Nullable IdentityHashMap<Object, Integer> numbers;
  private long pinnedBytes;
  private long latestRow;
  private long widestRow;

  SharedValues(int columns, Budget budget) {
    this.budget = budget;
    streaks = new Streak[columns];
    for (int i = 0; i < columns; i++) {
      streaks[i] = new Streak();
    }
  }

  /** What a row's values add to those of the rows before it. */
  @SuppressWarnings("ReferenceEquality")
  long weigh(SavedRow row) {
    long added = 0;
    long copied = 0;
    for (int i = 0; i < streaks.length; i++) {
      Streak streak = streaks[i];
      Object value = row.values[i];
      if (value != streak.value) {
        streak.value = value;
        streak.bytes = budget.sizeOf(value);
        streak.rows = 1;
        streak.pinned = numberOf(value) != NOT_PINNED;
        added += streak.pinned ? 0 : streak.bytes;
      } else if (value != null && streak.bytes >= LEAST_PINNED_BYTES && !streak.pinned) {
        repeat(streak, value);
      }
      copied += streak.pinned ? 0 : streak.bytes;
    }
    latestRow = copied;
    return added;
  }

  /** Says that the row that was weighed last is kept on the heap. */
  void keep() {
    widestRow = Math.max(widestRow, latestRow);
  }

  private void repeat(Streak streak, Object value) {
    if (++streak.rows * streak.bytes >= COPIED_BYTES_BEFORE_PINNING
        && (!streak.hasPinnedAny
            || pinnedBytes + streak.bytes <= budget.limit() / PIN_QUOTAS_IN_LIMIT)) {
      if (numbers == null) {
        numbers = new IdentityHashMap<>();
      }
      if (numbers.putIfAbsent(value, pins.size()) == null) {
        pins.add(value);
        pinnedBytes += streak.bytes;
      }
      streak.pinned = true;
      streak.hasPinnedAny = true;
    }
  }

  int numberOf(@Nullable Object value) {
    return numbers == null ? NOT_PINNED : numbers.getOrDefault(value, NOT_PINNED);
  }

  Object pinned(int number) {
    return pins.get(number);
  }

  /** What the pinned values weigh. Each was counted with its first row. */
  long pinnedBytes() {
    return pinnedBytes;
  }

  /** The most that the values of a row on the heap will weigh when it is read back. */
  long widestRow() {
    return widestRow;
  }

  /** Says that the rows so far have left the heap. */
  void forgetRows() {
    widestRow = 0;
    for (Streak streak : streaks) {
      streak.value = null;
      streak.bytes = 0;
    }
  }

  void clear() {
    forgetRows();
    for (Streak streak : streaks) {
      streak.hasPinnedAny = false;
    }
    pins.clear();
    numbers = null;
    pinnedBytes = 0;
  }
}
