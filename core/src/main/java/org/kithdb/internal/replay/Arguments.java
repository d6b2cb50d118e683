package org.kithdb.internal.replay;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.Entity;
import org.kithdb.internal.value.ByteList;
import org.kithdb.internal.value.FloatList;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/**
 * The values that a step keeps in order to be repeated. They are copies, since a caller may fill
 * one map or array again for its next call.
 */
public final class Arguments {
  private static final int OBJECT_BYTES = 32;
  private static final long TOO_MANY_BYTES = Journal.MOST_BYTES + 1;

  private long bytes;

  /** Roughly the memory that a value of a request takes, or more than a journal holds. */
  public static long weigh(@Nullable Object value) {
    var arguments = new Arguments();
    arguments.measure(value, 0);
    return arguments.bytes;
  }

  /**
   * A deep copy of a value. If it is too large or of an unknown class, this gives the value itself,
   * and from then on {@link #bytes} is more than a journal holds.
   */
  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // A copy has every interface that a transaction looks for.
  public <T extends @Nullable Object> T keep(T value) {
    measure(value, 0);
    return bytes < TOO_MANY_BYTES ? (T) copy(value) : value;
  }

  public long bytes() {
    return bytes;
  }

  private void measure(@Nullable Object value, int depth) {
    bytes += depth > ValueCodec.MAX_DEPTH ? TOO_MANY_BYTES : OBJECT_BYTES;
    switch (value) {
      case String text -> bytes += 2L * text.length();
      case ByteList list -> bytes += list.size();
      case FloatList list -> bytes += (long) Float.BYTES * list.size();
      case List<?> list -> measureAll(list, depth);
      case Set<?> set -> measureAll(set, depth);
      case Object[] items -> measureAll(Arrays.asList(items), depth);
      case Map<?, ?> map -> {
        measureAll(map.keySet(), depth);
        measureAll(map.values(), depth);
      }
      case null -> {}
      case Object _ when value.getClass().isArray() ->
          bytes += (long) Long.BYTES * Array.getLength(value);
      default -> bytes += isImmutable(value) ? 0 : TOO_MANY_BYTES;
    }
  }

  private void measureAll(Collection<?> items, int depth) {
    for (Iterator<?> each = items.iterator(); bytes < TOO_MANY_BYTES && each.hasNext(); ) {
      measure(each.next(), depth + 1);
    }
  }

  private static boolean isImmutable(Object value) {
    return switch (value) {
      case Short _, Byte _, Float _, Character _, BigInteger _, BigDecimal _ -> true;
      case UUID _, Enum<?> _, OffsetDateTime _, Duration _, Period _ -> true;
      // Only their ids are read.
      case Entity _, NodeValue _, EdgeValue _, PathValue _ -> true;
      default -> ValueKind.of(value) != null;
    };
  }

  private static @Nullable Object copy(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case ByteList _, FloatList _ -> value;
      case List<?> list -> copyInto(new ArrayList<>(list.size()), list);
      case Set<?> set -> copyInto(new LinkedHashSet<>(), set);
      case Map<?, ?> map -> {
        Map<@Nullable Object, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(map.size());
        map.forEach((key, member) -> copy.put(key, copy(member)));
        yield copy;
      }
      case Object[] items -> copyInto(new ArrayList<>(), Arrays.asList(items)).toArray();
      case Object _ when value.getClass().isArray() -> {
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().componentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        yield copy;
      }
      default -> value;
    };
  }

  private static Collection<@Nullable Object> copyInto(
      Collection<@Nullable Object> copy, Collection<?> items) {
    items.forEach(item -> copy.add(copy(item)));
    return copy;
  }
}
