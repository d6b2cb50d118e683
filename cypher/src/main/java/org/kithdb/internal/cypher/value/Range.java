package org.kithdb.internal.cypher.value;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.kithdb.error.LimitException;

/** Evenly spaced integers, which take no memory until they are copied. */
public final class Range extends AbstractList<Long> implements RandomAccess {
  private final long first;
  private final long step;
  private final int size;

  private Range(long first, long step, int size) {
    this.first = first;
    this.step = step;
    this.size = size;
  }

  /** From {@code first} as far as {@code last}, which is included. */
  public static Range of(long first, long last, long step) {
    if (step == 0) {
      throw Errors.outOfRange("The step of range() cannot be 0.");
    }
    if (step > 0 ? last < first : last > first) {
      return new Range(first, step, 0);
    }
    long steps =
        Long.divideUnsigned(step > 0 ? last - first : first - last, step > 0 ? step : -step);
    if (Long.compareUnsigned(steps, Integer.MAX_VALUE) >= 0) {
      throw new LimitException("A range can have at most %,d items.".formatted(Integer.MAX_VALUE));
    }
    return new Range(first, step, (int) steps + 1);
  }

  Range slice(int from, int to) {
    return new Range(get(from), step, to - from);
  }

  /** Whether a number is one of the items. */
  public boolean includes(long number) {
    if (step > 0 ? number < first : number > first) {
      return false;
    }
    long index =
        Long.divideUnsigned(step > 0 ? number - first : first - number, step > 0 ? step : -step);
    return index >= 0 && index < size && first + index * step == number;
  }

  @Override
  public Long get(int index) {
    return first + step * Objects.checkIndex(index, size);
  }

  @Override
  public int size() {
    return size;
  }
}
