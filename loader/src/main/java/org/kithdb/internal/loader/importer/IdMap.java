package org.kithdb.internal.loader.importer;

import java.util.HashMap;
import java.util.Map;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Cell;

/**
 * A number for each of some values, with no object for a whole number. For one writer at a time.
 * The values move off the heap when their {@link IdMaps} says so.
 */
final class IdMap {
  static final int ABSENT = -1;

  // The heap that an entry takes, with its share of a table that has just doubled.
  private static final int NUMBER_BYTES = 64;
  private static final int OBJECT_BYTES = 112;

  private final IdMaps owner;
  private Long2LongHashMap numbers = new Long2LongHashMap(ABSENT);
  private Map<Object, Integer> others = new HashMap<>();
  private long heapBytes;
  private @Nullable SpilledIds spilled;

  IdMap(IdMaps owner) {
    this.owner = owner;
  }

  /** The id in a cell, so that {@code 7} and {@code "7"} are one id and {@code 007} is another. */
  static Object idIn(Cell cell) {
    long number = Numbers.plain(cell);
    return number == Numbers.NONE ? cell.text() : (Object) number;
  }

  int get(Object id) {
    if (spilled != null && SpilledIds.canHold(id)) {
      return spilled.get(id);
    }
    return id instanceof Long number
        ? (int) numbers.get(number.longValue())
        : others.getOrDefault(id, ABSENT);
  }

  void put(Object id, int value) {
    if (spilled != null && SpilledIds.canHold(id)) {
      spilled.put(id, value);
    } else if (id instanceof Long number) {
      if (numbers.put(number.longValue(), value) == ABSENT) {
        grow(NUMBER_BYTES);
      }
    } else if (others.put(id, value) == null && SpilledIds.canHold(id)) {
      grow(OBJECT_BYTES + (id instanceof String text ? (long) Character.BYTES * text.length() : 0));
    }
  }

  private void grow(long bytes) {
    heapBytes += bytes;
    SpilledIds target = owner.charge(bytes, heapBytes);
    if (target != null) {
      moveTo(target);
    }
  }

  private void moveTo(SpilledIds target) {
    target.expect(numbers.size(), others.size());
    numbers.forEachLong((id, value) -> target.put(id, (int) value));
    Map<Object, Integer> staying = new HashMap<>();
    others.forEach(
        (id, value) -> {
          if (SpilledIds.canHold(id)) {
            target.put(id, value);
          } else {
            staying.put(id, value);
          }
        });
    numbers = new Long2LongHashMap(ABSENT);
    others = staying;
    spilled = target;
  }
}
