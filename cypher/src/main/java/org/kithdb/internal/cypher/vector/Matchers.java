package org.kithdb.internal.cypher.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.vector.UniformTest.Matcher;
import org.kithdb.internal.store.BlobText;
import org.kithdb.internal.store.BlobText.Needle;
import org.kithdb.internal.value.Values;

/** The loops of a {@link UniformTest}. */
final class Matchers {
  /** A longer list is left to the closures, which account for the memory of its hash table. */
  private static final int MOST_ITEMS = 4096;

  /** Up to so many items are each compared in turn. */
  private static final int FEW_ITEMS = 4;

  private static final int MOST_TEXTS = 16;

  private Matchers() {}

  /** Null if no loop gives exactly {@code column <operator> value}. */
  static @Nullable Matcher of(Input column, BinaryOp operator, Object value, Graph graph) {
    if (operator == BinaryOp.IN) {
      return value instanceof List<?> items ? membership(column, items, graph) : null;
    }
    if (column.type() == VectorType.TEXT || column instanceof DictionaryInput) {
      byte[] text = utf8(value);
      if (text == null) {
        return null;
      }
      return column instanceof DictionaryInput codes
          ? equalTo(codes.codeOf(text, graph), operator == BinaryOp.EQUAL)
          : text(operator, new Needle(text), graph.text());
    }
    return column instanceof PropertyInput property
            && operator.compares()
            && isComparable(column.type(), value)
        ? range(property.packing(), operator, value)
        : null;
  }

  private static byte @Nullable [] utf8(@Nullable Object value) {
    return value instanceof String text && Values.isWellFormed(text) ? text.getBytes(UTF_8) : null;
  }

  private static boolean isComparable(VectorType type, Object value) {
    return switch (type) {
      case INTEGER -> value instanceof Long || (value instanceof Double real && !real.isNaN());
      case DATE -> value instanceof LocalDate;
      case DATETIME -> value instanceof ZonedDateTime;
      default -> false;
    };
  }

  private static Matcher range(Packing packing, BinaryOp operator, Object value) {
    boolean negates = operator == BinaryOp.NOT_EQUAL;
    var range = new KeyRange(true);
    range.narrow(packing, negates ? BinaryOp.EQUAL : operator, value);
    long min = range.min;
    long max = range.max;
    long inside = negates ? 0 : 1;
    return (values, count) -> {
      for (int row = 0; row < count; row++) {
        values[row] = inside ^ (Bits.isLess(values[row], min) | Bits.isLess(max, values[row]));
      }
    };
  }

  private static Matcher equalTo(long wanted, boolean isEqual) {
    long flip = isEqual ? 1 : 0;
    return (values, count) -> {
      for (int row = 0; row < count; row++) {
        values[row] = Bits.isNotZero(values[row] ^ wanted) ^ flip;
      }
    };
  }

  private static @Nullable Matcher text(BinaryOp operator, Needle needle, BlobText text) {
    return switch (operator) {
      case EQUAL, NOT_EQUAL ->
          needle.isCanonical()
              ? equalTo(needle.canonicalRef(), operator == BinaryOp.EQUAL)
              : each(ref -> text.equal(ref, needle) == (operator == BinaryOp.EQUAL));
      case CONTAINS -> each(ref -> text.contains(ref, needle));
      case STARTS_WITH -> each(ref -> text.startsWith(ref, needle));
      case ENDS_WITH -> each(ref -> text.endsWith(ref, needle));
      case LESS -> each(ref -> text.compare(ref, needle) < 0);
      case AT_MOST -> each(ref -> text.compare(ref, needle) <= 0);
      case GREATER -> each(ref -> text.compare(ref, needle) > 0);
      case AT_LEAST -> each(ref -> text.compare(ref, needle) >= 0);
      default -> null;
    };
  }

  private static Matcher each(LongPredicate test) {
    return (values, count) -> {
      for (int row = 0; row < count; row++) {
        values[row] = test.test(values[row]) ? 1 : 0;
      }
    };
  }

  /** Only for a list with items, all of the column's type: nothing else is unknown then. */
  private static @Nullable Matcher membership(Input column, List<?> items, Graph graph) {
    VectorType type = column.type();
    if (items.isEmpty() || items.size() > MOST_ITEMS || type == VectorType.FLOAT) {
      return null;
    }
    if (type == VectorType.TEXT) {
      return items.size() <= MOST_TEXTS ? anyText(items, graph.text()) : null;
    }
    long[] members = new long[items.size()];
    for (int i = 0; i < members.length; i++) {
      Object item = items.get(i);
      if (column instanceof DictionaryInput codes) {
        byte[] text = utf8(item);
        if (text == null) {
          return null;
        }
        members[i] = codes.codeOf(text, graph);
      } else if (item != null && VectorType.of(item) == type) {
        members[i] = type.unbox(item);
      } else {
        return null;
      }
    }
    return members.length <= FEW_ITEMS ? anyOfFew(members) : anyOfMany(members);
  }

  private static Matcher anyOfFew(long[] members) {
    long first = members[0];
    long second = members[1 % members.length];
    long third = members[2 % members.length];
    long fourth = members[3 % members.length];
    return (values, count) -> {
      for (int row = 0; row < count; row++) {
        long value = values[row];
        values[row] =
            1
                ^ (Bits.isNotZero(value ^ first)
                    & Bits.isNotZero(value ^ second)
                    & Bits.isNotZero(value ^ third)
                    & Bits.isNotZero(value ^ fourth));
      }
    };
  }

  private static Matcher anyOfMany(long[] members) {
    var set = new LongHashSet(4 * members.length);
    Arrays.stream(members).forEach(set::add);
    return each(set::contains);
  }

  private static @Nullable Matcher anyText(List<?> items, BlobText text) {
    List<Needle> needles = new ArrayList<>();
    for (Object item : items) {
      byte[] bytes = utf8(item);
      if (bytes == null) {
        return null;
      }
      needles.add(new Needle(bytes));
    }
    return each(
        ref -> {
          boolean found = false;
          for (int i = 0; i < needles.size(); i++) {
            found |= text.equal(ref, needles.get(i));
          }
          return found;
        });
  }
}
