package org.kithdb.internal.cypher.value;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.value.SortOrder;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.ValueOrder;

/**
 * The ways to compare values. Equality and {@code <} may be unknown. The order is total, and two
 * values have equal grouping keys exactly if neither comes first in it. This class has the rules of
 * null, lists, maps and the graph. Those of single values are {@link ValueOrder} and {@link
 * SortOrder}.
 */
public final class Comparisons {
  private Comparisons() {}

  /** The value of {@code left = right}. */
  public static @Nullable Boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return null;
    }
    if (left instanceof String || left instanceof NodeRef || left instanceof Boolean) {
      return left.equals(right);
    }
    if (left instanceof Number a) {
      return right instanceof Number b && compareNumbers(a, b) == Outcome.EQUAL;
    }
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return equalLists(a, b);
    }
    if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
      return equalMaps(a, b);
    }
    return ValueKind.of(left) == null ? left.equals(right) : ValueOrder.equal(left, right);
  }

  private static @Nullable Boolean equalLists(List<?> left, List<?> right) {
    if (left.size() != right.size()) {
      return false;
    }
    Boolean all = true;
    for (int i = 0, count = decidingItems(left, right); i < count; i++) {
      Boolean same = equal(left.get(i), right.get(i));
      if (same == null) {
        all = null;
      } else if (!same) {
        return false;
      }
    }
    return all;
  }

  private static @Nullable Boolean equalMaps(Map<?, ?> left, Map<?, ?> right) {
    if (!left.keySet().equals(right.keySet())) {
      return false;
    }
    Boolean all = true;
    for (Map.Entry<?, ?> entry : left.entrySet()) {
      Boolean same = equal(entry.getValue(), right.get(entry.getKey()));
      if (same == null) {
        all = null;
      } else if (!same) {
        return false;
      }
    }
    return all;
  }

  /** Ranges that begin with the same two items go on alike, for what may be billions. */
  private static int decidingItems(List<?> left, List<?> right) {
    int common = Math.min(left.size(), right.size());
    return left instanceof Range && right instanceof Range ? Math.min(common, 2) : common;
  }

  /** What decides {@code left < right} and its like. */
  public static Outcome compare(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number a && right instanceof Number b) {
      return compareNumbers(a, b);
    }
    if (left instanceof String a && right instanceof String b) {
      return Outcome.of(ValueOrder.compareText(a, b));
    }
    if (left instanceof ZonedDateTime && right instanceof ZonedDateTime) {
      return Outcome.of(ValueOrder.compare(left, right));
    }
    ValueType type = Values.typeOf(left);
    if (left == null || right == null || type != Values.typeOf(right)) {
      return Outcome.UNKNOWN;
    }
    return switch (type) {
      case MAP -> Outcome.UNKNOWN;
      case LIST -> compareLists((List<?>) left, (List<?>) right);
      case NODE, EDGE, PATH -> Outcome.of(order(left, right));
      default ->
          ValueOrder.areComparable(left, right)
              ? Outcome.of(ValueOrder.compare(left, right))
              : Outcome.UNKNOWN;
    };
  }

  private static Outcome compareLists(List<?> left, List<?> right) {
    for (int i = 0, count = decidingItems(left, right); i < count; i++) {
      Outcome outcome = compare(left.get(i), right.get(i));
      if (outcome != Outcome.EQUAL) {
        return outcome;
      }
    }
    return Outcome.of(left.size() - right.size());
  }

  private static Outcome compareNumbers(Number left, Number right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Outcome.of(Long.compare(a, b));
    }
    double a = left.doubleValue();
    double b = right.doubleValue();
    if (a != b) {
      return a < b ? Outcome.LESS : a > b ? Outcome.GREATER : Outcome.UNORDERED;
    }
    // An integer may have been rounded.
    return Outcome.of(ValueOrder.compare(left, right));
  }

  /**
   * The order of ORDER BY: maps, nodes, edges, lists, paths, points, times, strings, booleans,
   * numbers, null.
   */
  public static int order(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    }
    if (left instanceof String a && right instanceof String b) {
      return ValueOrder.compareText(a, b);
    }
    if (left instanceof ZonedDateTime && right instanceof ZonedDateTime) {
      return ValueOrder.compare(left, right);
    }
    if (left instanceof Double a && right instanceof Double b && !a.isNaN() && !b.isNaN()) {
      return ValueOrder.compare(a, b);
    }
    ValueType type = Values.typeOf(left);
    int byType = rank(type) - rank(Values.typeOf(right));
    if (byType != 0 || left == null || right == null) {
      return byType;
    }
    return switch (type) {
      case MAP -> orderMaps((Map<?, ?>) left, (Map<?, ?>) right);
      case NODE, EDGE -> Long.compare(Values.idOf(left), Values.idOf(right));
      case LIST -> orderLists((List<?>) left, (List<?>) right);
      case PATH -> orderPaths((PathRef) left, (PathRef) right);
      default -> SortOrder.compare(left, right);
    };
  }

  private static int rank(ValueType type) {
    return switch (type) {
      case MAP -> 0;
      case NODE -> 1;
      case EDGE -> 2;
      case LIST -> 3;
      case PATH -> 4;
      case POINT, TEMPORAL, STRING, BOOLEAN, INTEGER, FLOAT, NUMBER -> 5;
      case NULL, ANY -> 6;
    };
  }

  private static int orderLists(List<?> left, List<?> right) {
    for (int i = 0, count = decidingItems(left, right); i < count; i++) {
      int sign = order(left.get(i), right.get(i));
      if (sign != 0) {
        return sign;
      }
    }
    return left.size() - right.size();
  }

  /** By size, then by keys, then by values. */
  private static int orderMaps(Map<?, ?> left, Map<?, ?> right) {
    if (left.size() != right.size()) {
      return left.size() - right.size();
    }
    List<?> keys = left.keySet().stream().sorted(Comparisons::order).toList();
    int sign =
        left.keySet().equals(right.keySet())
            ? 0
            : orderLists(keys, right.keySet().stream().sorted(Comparisons::order).toList());
    for (int i = 0; sign == 0 && i < keys.size(); i++) {
      sign = order(left.get(keys.get(i)), right.get(keys.get(i)));
    }
    return sign;
  }

  /** A path's first node and its edges settle its other nodes. */
  private static int orderPaths(PathRef left, PathRef right) {
    int sign = order(left.nodes().getFirst(), right.nodes().getFirst());
    return sign != 0 ? sign : orderLists(left.edges(), right.edges());
  }

  /** A key for hashing, by which 1 and 1.0 are the same, as are two nulls or two NaNs. */
  public static @Nullable Object groupingKey(@Nullable Object value) {
    if (value == null
        || value instanceof Long
        || value instanceof String
        || value instanceof NodeRef) {
      return value;
    }
    if (value instanceof Double || !(value instanceof List || value instanceof Map)) {
      return SortOrder.groupingKey(value);
    }
    return new CompoundKey(value);
  }
}
