package org.kithdb.internal.loader.importer;

import java.util.HashMap;
import java.util.Map;
import org.agrona.collections.Long2LongHashMap;
import org.kithdb.internal.loader.bulk.Cell;

/**
 * A number for each of some values, with no object for a whole number. For one writer at a time.
 */
final class IdMap {
  static final int ABSENT = -1;

  private final Long2LongHashMap numbers = new Long2LongHashMap(ABSENT);
  private final Map<Object, Integer> others = new HashMap<>();

  /** The id in a cell, so that {@code 7} and {@code "7"} are one id and {@code 007} is another. */
  static Object idIn(Cell cell) {
    long number = Numbers.plain(cell);
    return number == Numbers.NONE ? cell.text() : (Object) number;
  }

  int get(Object id) {
    return id instanceof Long number
        ? (int) numbers.get(number.longValue())
        : others.getOrDefault(id, ABSENT);
  }

  void put(Object id, int value) {
    if (id instanceof Long number) {
      numbers.put(number.longValue(), value);
    } else {
      others.put(id, value);
    }
  }
}
