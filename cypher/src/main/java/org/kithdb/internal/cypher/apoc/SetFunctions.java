package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.ListBuilder;

/** The functions of {@code apoc.coll} that compare items. Results keep the order of arrival. */
final class SetFunctions {
  private SetFunctions() {}

  static List<Routine> all() {
    return List.of(
        strict("apoc.coll.toSet(coll LIST) LIST", it -> it.collect(bag(it, 0).distinct())),
        strict("apoc.convert.toSet(list ANY) LIST", it -> it.collect(bag(it, 0).distinct())),
        lenient("apoc.coll.indexOf(coll LIST, value ANY) INTEGER", SetFunctions::indexOf),
        lenient("apoc.coll.contains(coll LIST, value ANY) BOOLEAN", it -> indexOf(it) >= 0),
        lenient(
            "apoc.coll.containsAll(coll LIST, values LIST) BOOLEAN",
            it ->
                !it.list(0).isEmpty()
                    && !it.isNull(1)
                    && it.list(1).stream().allMatch(bag(it, 0)::has)),
        lenient(
            "apoc.coll.occurrences(coll LIST, item ANY) INTEGER",
            it -> bag(it, 0).count(it.get(1))),
        lenient(
            "apoc.coll.containsDuplicates(coll LIST) BOOLEAN",
            it -> bag(it, 0).size() < it.list(0).size()),
        lenient("apoc.coll.duplicates(coll LIST) LIST", SetFunctions::duplicates),
        lenient(
            "apoc.coll.frequencies(coll LIST) LIST",
            it -> it.collect(bag(it, 0).tallies().map(SetFunctions::frequency))),
        lenient("apoc.coll.frequenciesAsMap(coll LIST) MAP", SetFunctions::frequenciesAsMap),
        lenient(
            "apoc.coll.isEqualCollection(first LIST, second LIST) BOOLEAN",
            SetFunctions::isEqualCollection),
        lenient(
            "apoc.coll.union(first LIST, second LIST) LIST",
            it -> ofBoth(it, () -> new Bag(concat(it), it.budget).distinct())),
        lenient(
            "apoc.coll.unionAll(first LIST, second LIST) LIST",
            it -> ofBoth(it, () -> concat(it).stream())),
        lenient(
            "apoc.coll.disjunction(first LIST, second LIST) LIST",
            it -> ofBoth(it, () -> Stream.concat(only(it, 0, 1), only(it, 1, 0)))),
        lenient(
            "apoc.coll.intersection(first LIST, second LIST) LIST",
            it -> it.collect(bag(it, 0).distinct().filter(bag(it, 1)::has))),
        lenient(
            "apoc.coll.subtract(first LIST, second LIST) LIST",
            it -> it.isNull(0) || it.isNull(1) ? it.get(0) : it.collect(only(it, 0, 1))),
        lenient("apoc.coll.removeAll(first LIST, second LIST) LIST", SetFunctions::removeAll));
  }

  private static Bag bag(Invocation call, int index) {
    return new Bag(call.list(index), call.budget);
  }

  private static long indexOf(Invocation call) {
    List<?> list = call.list(0);
    for (int i = 0; i < list.size(); i++) {
      call.budget.tick();
      if (Boolean.TRUE.equals(Comparisons.equal(list.get(i), call.get(1)))) {
        return i;
      }
    }
    return -1;
  }

  /** In the order in which they first repeat. */
  private static List<?> duplicates(Invocation call) {
    var seen = new Bag(List.of(), call.budget);
    return call.collect(
        call.list(0).stream().filter(item -> !seen.add(item) && seen.count(item) == 2));
  }

  private static Map<?, ?> frequency(Bag.Tally tally) {
    Map<String, @Nullable Object> entry = new LinkedHashMap<>();
    entry.put("item", tally.item);
    entry.put("count", tally.count);
    return entry;
  }

  private static Map<?, ?> frequenciesAsMap(Invocation call) {
    Map<String, Long> counts = new LinkedHashMap<>();
    bag(call, 0)
        .tallies()
        .forEach(it -> counts.merge(MapFunctions.key(it.item, call), it.count, Long::sum));
    return counts;
  }

  private static boolean isEqualCollection(Invocation call) {
    Bag second = bag(call, 1);
    return call.isNull(0) == call.isNull(1)
        && call.list(0).size() == call.list(1).size()
        && bag(call, 0).tallies().allMatch(it -> second.count(it.item) == it.count);
  }

  /** If one list is null, the result is the other. */
  private static @Nullable Object ofBoth(Invocation call, Supplier<Stream<?>> items) {
    return call.isNull(0) ? call.get(1) : call.isNull(1) ? call.get(0) : call.collect(items.get());
  }

  private static List<?> concat(Invocation call) {
    return new ListBuilder(call.budget, 0).addAll(call.list(0)).addAll(call.list(1)).build();
  }

  private static Stream<?> only(Invocation call, int in, int notIn) {
    Bag unwanted = bag(call, notIn);
    return bag(call, in).distinct().filter(item -> !unwanted.has(item));
  }

  private static @Nullable Object removeAll(Invocation call) {
    Bag unwanted = bag(call, 1);
    return call.isNull(0)
        ? null
        : call.collect(call.list(0).stream().filter(item -> !unwanted.has(item)));
  }
}
