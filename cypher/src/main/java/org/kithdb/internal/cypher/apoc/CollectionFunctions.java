package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.ListBuilder;

/** The functions of {@code apoc.coll} that fold, sort, cut and join lists. */
final class CollectionFunctions {
  private CollectionFunctions() {}

  static List<Routine> all() {
    return List.of(
        strict("apoc.coll.sum(coll LIST) FLOAT", it -> it.list(0).isEmpty() ? null : sum(it)),
        strict(
            "apoc.coll.avg(coll LIST) FLOAT",
            it -> it.list(0).isEmpty() ? null : sum(it) / it.list(0).size()),
        strict("apoc.coll.min(coll LIST) ANY", it -> least(it, order(it))),
        strict("apoc.coll.max(coll LIST) ANY", it -> least(it, order(it).reversed())),
        lenient(
            "apoc.coll.sort(coll LIST) LIST",
            it -> it.collect(it.list(0).stream().sorted(order(it)))),
        lenient("apoc.coll.sortMaps(coll LIST, key STRING) LIST", CollectionFunctions::sortMaps),
        lenient(
            "apoc.coll.flatten(coll LIST, recursive? BOOLEAN) LIST", CollectionFunctions::flatten),
        strict("apoc.coll.pairs(coll LIST) LIST", it -> pairs(it, it.list(0).size())),
        strict("apoc.coll.pairsMin(coll LIST) LIST", it -> pairs(it, it.list(0).size() - 1)),
        strict("apoc.coll.zip(first LIST, second LIST) LIST", CollectionFunctions::zip),
        lenient(
            "apoc.coll.partition(coll LIST, batchSize INTEGER) LIST",
            CollectionFunctions::partition),
        lenient("apoc.coll.insert(coll LIST, index INTEGER, value ANY) LIST", it -> put(it, false)),
        lenient("apoc.coll.set(coll LIST, index INTEGER, value ANY) LIST", it -> put(it, true)),
        strict(
            "apoc.coll.remove(coll LIST, index INTEGER, length? INTEGER) LIST",
            CollectionFunctions::remove),
        strict("apoc.convert.toList(value ANY) LIST", it -> it.list(0)));
  }

  private static double sum(Invocation call) {
    return call.items(0, ValueType.NUMBER)
        .mapToDouble(number -> ((Number) number).doubleValue())
        .reduce(0, Double::sum);
  }

  private static Comparator<Object> order(Invocation call) {
    return (left, right) -> {
      call.budget.tick();
      return Comparisons.order(left, right);
    };
  }

  private static @Nullable Object least(Invocation call, Comparator<Object> order) {
    return call.list(0).stream().filter(Objects::nonNull).min(order).orElse(null);
  }

  /** Descending, unless a caret comes before the key. A map that lacks the key is the least. */
  private static List<?> sortMaps(Invocation call) {
    boolean ascending = call.string(1).startsWith("^");
    String key = call.string(1).substring(ascending ? 1 : 0);
    Comparator<Map<String, @Nullable Object>> order =
        Comparator.comparing(map -> map.get(key), Comparator.nullsFirst(order(call)));
    return call.collect(call.maps(0).stream().sorted(ascending ? order : order.reversed()));
  }

  private static List<?> flatten(Invocation call) {
    var flat = new ListBuilder(call.budget, call.list(0).size());
    flatten(call.list(0), call.flag(1, false) ? Budget.MAX_DEPTH : 1, flat, call.budget);
    return flat.build();
  }

  private static void flatten(List<?> list, int levels, ListBuilder flat, Budget budget) {
    for (Object item : list) {
      budget.tick();
      if (levels > 0 && item instanceof List<?> inner) {
        flatten(inner, levels - 1, flat, budget);
      } else {
        flat.add(item);
      }
    }
  }

  private static List<?> pairs(Invocation call, int count) {
    List<?> list = call.list(0);
    return call.collect(IntStream.range(0, count).mapToObj(i -> pair(list, i, list, i + 1)));
  }

  private static List<?> zip(Invocation call) {
    List<?> first = call.list(0);
    List<?> second = call.list(1);
    return call.collect(
        IntStream.range(0, second.isEmpty() ? 0 : first.size())
            .mapToObj(i -> pair(first, i, second, i)));
  }

  private static List<?> pair(List<?> first, int i, List<?> second, int j) {
    return Arrays.<@Nullable Object>asList(first.get(i), j < second.size() ? second.get(j) : null);
  }

  private static List<?> partition(Invocation call) {
    List<?> list = call.list(0);
    long size = call.integer(1);
    if (size < 1) {
      throw call.invalid("needs a batch size of at least 1, but was given " + size + ".");
    }
    var parts = new ListBuilder(call.budget, 0);
    for (int from = 0, to; from < list.size(); from = to) {
      to = from + (int) Math.min(size, list.size() - from);
      parts.add(ListBuilder.slice(list, from, to, call.budget));
    }
    return parts.build();
  }

  /** A null value, or a place outside the list, leaves it as it is. */
  private static @Nullable Object put(Invocation call, boolean replaces) {
    List<?> list = call.list(0);
    long at = call.integer(1, -1);
    if (call.isNull(0) || call.isNull(2) || at < 0 || at > list.size() - (replaces ? 1 : 0)) {
      return call.get(0);
    }
    return new ListBuilder(call.budget, list.size() + 1)
        .addAll(list.subList(0, (int) at))
        .add(call.get(2))
        .addAll(list.subList((int) at + (replaces ? 1 : 0), list.size()))
        .build();
  }

  private static List<?> remove(Invocation call) {
    List<?> list = call.list(0);
    long at = call.integer(1);
    if (at < 0 || at >= list.size()) {
      return list;
    }
    int end = (int) at + Math.clamp(call.integer(2, 1), 0, list.size() - (int) at);
    return new ListBuilder(call.budget, list.size())
        .addAll(list.subList(0, (int) at))
        .addAll(list.subList(end, list.size()))
        .build();
  }
}
