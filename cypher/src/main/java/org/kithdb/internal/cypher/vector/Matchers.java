package org.kithdb.internal.cypher.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.store.BlobText;
import org.kithdb.internal.store.BlobText.Needle;

/** The loops of a {@link UniformTest}. */
final class Matchers {
  /** A longer list is left to the closures, which account for the memory of its hash table. */
  private static final int MOST_ITEMS = 4096;

  private static final int MOST_TEXTS = 16;

  private Matchers() {}

  /** Null if no loop gives exactly {@code column <operator> value}. */
  static UniformTest.@Nullable Matcher of(Input column, BinaryOp operator, Object value) {
    if (operator == BinaryOp.IN) {
      return value instanceof List<?> items ? membership(column.type(), items) : null;
    }
    if (column.type() == VectorType.TEXT) {
      Needle needle = needleOf(value);
      return needle == null ? null : text(operator, needle);
    }
    return column instanceof PropertyInput property && isComparable(column.type(), value)
        ? range(property.packing(), operator, value)
        : null;
  }

  private static boolean isComparable(VectorType type, Object value) {
    return switch (type) {
      case INTEGER -> value instanceof Long || (value instanceof Double real && !real.isNaN());
      case DATE -> value instanceof LocalDate;
      case DATETIME -> value instanceof ZonedDateTime;
      default -> false;
    };
  }

  private static UniformTest.@Nullable Matcher range(
      Packing packing, BinaryOp operator, Object value) {
    if (!operator.compares()) {
      return null;
    }
    boolean negates = operator == BinaryOp.NOT_EQUAL;
    var range = new KeyRange(true);
    range.narrow(packing, negates ? BinaryOp.EQUAL : operator, value);
    long min = range.min;
    long max = range.max;
    long inside = negates ? 0 : 1;
    return (vector, count, _) -> {
      long[] values = vector.values;
      for (int row = 0; row < count; row++) {
        values[row] = inside ^ (isLess(values[row], min) | isLess(max, values[row]));
      }
    };
  }

  /** 1 or 0, with no branch to mispredict. */
  private static long isLess(long left, long right) {
    long difference = left - right;
    return (difference ^ ((left ^ right) & (difference ^ left))) >>> (Long.SIZE - 1);
  }

  private static @Nullable Needle needleOf(@Nullable Object value) {
    return value instanceof String text && org.kithdb.internal.value.Values.isWellFormed(text)
        ? new Needle(text.getBytes(UTF_8))
        : null;
  }

  private static UniformTest.@Nullable Matcher text(BinaryOp operator, Needle needle) {
    return switch (operator) {
      case EQUAL, NOT_EQUAL ->
          (vector, count, frame) ->
              equal(vector.values, count, needle, operator == BinaryOp.EQUAL, frame.graph.text());
      case CONTAINS ->
          (vector, count, frame) -> contains(vector.values, count, needle, frame.graph.text());
      case STARTS_WITH, ENDS_WITH, LESS, AT_MOST, GREATER, AT_LEAST ->
          (vector, count, frame) -> {
            BlobText text = frame.graph.text();
            for (int row = 0; row < count; row++) {
              vector.values[row] = passes(text, vector.values[row], operator, needle) ? 1 : 0;
            }
          };
      default -> null;
    };
  }

  private static void equal(long[] refs, int count, Needle needle, boolean wanted, BlobText text) {
    if (needle.isCanonical()) {
      long ref = needle.canonicalRef();
      long flip = wanted ? 1 : 0;
      for (int row = 0; row < count; row++) {
        long difference = refs[row] ^ ref;
        refs[row] = ((difference | -difference) >>> (Long.SIZE - 1)) ^ flip;
      }
      return;
    }
    for (int row = 0; row < count; row++) {
      refs[row] = text.equal(refs[row], needle) == wanted ? 1 : 0;
    }
  }

  private static void contains(long[] refs, int count, Needle needle, BlobText text) {
    for (int row = 0; row < count; row++) {
      refs[row] = text.contains(refs[row], needle) ? 1 : 0;
    }
  }

  private static boolean passes(BlobText text, long ref, BinaryOp operator, Needle needle) {
    return switch (operator) {
      case STARTS_WITH -> text.startsWith(ref, needle);
      case ENDS_WITH -> text.endsWith(ref, needle);
      case LESS -> text.compare(ref, needle) < 0;
      case AT_MOST -> text.compare(ref, needle) <= 0;
      case GREATER -> text.compare(ref, needle) > 0;
      default -> text.compare(ref, needle) >= 0;
    };
  }

  /** Only for a list with items, all of the column's type: nothing else is unknown then. */
  private static UniformTest.@Nullable Matcher membership(VectorType type, List<?> items) {
    if (items.isEmpty() || items.size() > MOST_ITEMS || type == VectorType.FLOAT) {
      return null;
    }
    if (type == VectorType.TEXT) {
      return items.size() <= MOST_TEXTS ? anyText(items) : null;
    }
    var members = new LongHashSet(2 * items.size());
    for (Object item : items) {
      if (item == null || VectorType.of(item) != type) {
        return null;
      }
      members.add(type.unbox(item));
    }
    return (vector, count, _) -> {
      for (int row = 0; row < count; row++) {
        vector.values[row] = members.contains(vector.values[row]) ? 1 : 0;
      }
    };
  }

  private static UniformTest.@Nullable Matcher anyText(List<?> items) {
    var needles = new Needle[items.size()];
    for (int i = 0; i < needles.length; i++) {
      Needle needle = needleOf(items.get(i));
      if (needle == null) {
        return null;
      }
      needles[i] = needle;
    }
    return (vector, count, frame) -> {
      BlobText text = frame.graph.text();
      for (int row = 0; row < count; row++) {
        boolean found = false;
        for (Needle needle : needles) {
          found |= text.equal(vector.values[row], needle);
        }
        vector.values[row] = found ? 1 : 0;
      }
    };
  }
}
