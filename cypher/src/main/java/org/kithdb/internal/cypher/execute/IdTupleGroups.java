package org.kithdb.internal.cypher.execute;

import java.util.Arrays;
import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.value.Hashes;

/** Groups by several nodes or edges, in an open-addressing table that makes no object for a row. */
final class IdTupleGroups implements Groups {
  private static final int FIRST_CAPACITY = 64;

  private final int[] slots;
  private final Frame frame;

  /** The keys of group 0, then those of group 1. */
  private LongList keys = new LongList();

  /** One more than a group's number, or 0. It is never more than half full. */
  private int[] table = new int[FIRST_CAPACITY];

  private int size;

  /** Where the latest search ended. */
  private int place;

  IdTupleGroups(List<Variable> variables, Frame frame) {
    slots = variables.stream().mapToInt(Variable::slot).toArray();
    this.frame = frame;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int find() {
    int start = size * slots.length;
    keys.size = start;
    for (int slot : slots) {
      keys.add(frame.ids[slot]);
    }
    place = placeOf(start);
    return table[place] == 0 ? ABSENT : table[place] - 1;
  }

  /** As much as just after both arrays have doubled. */
  @Override
  public long bytesToAdd() {
    return 4L * Integer.BYTES + 2L * Long.BYTES * slots.length;
  }

  @Override
  public int add() {
    table[place] = ++size;
    if (2 * size == table.length) {
      grow();
    }
    return size - 1;
  }

  /** The place of the keys that begin at an index, or the free one that they would take. */
  private int placeOf(int start) {
    long hash = 0;
    for (int i = 0; i < slots.length; i++) {
      hash = (hash + keys.items[start + i]) * Hashes.GOLDEN_RATIO;
    }
    int at = (int) (hash >>> Long.numberOfLeadingZeros(table.length - 1));
    while (table[at] != 0 && !areSame((table[at] - 1) * slots.length, start)) {
      at = (at + 1) & (table.length - 1);
    }
    return at;
  }

  private boolean areSame(int first, int second) {
    return Arrays.equals(
        keys.items, first, first + slots.length, keys.items, second, second + slots.length);
  }

  private void grow() {
    table = new int[2 * table.length];
    for (int group = 0; group < size; group++) {
      table[placeOf(group * slots.length)] = group + 1;
    }
  }

  @Override
  public void restore(int group) {
    for (int i = 0; i < slots.length; i++) {
      frame.ids[slots[i]] = keys.items[group * slots.length + i];
    }
  }

  @Override
  public void clear() {
    keys = new LongList();
    table = new int[FIRST_CAPACITY];
    size = 0;
  }
}
