package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;

/** The functions of {@code apoc.map}. */
final class MapFunctions {
  private static final long ENTRY_BYTES = 64;

  private MapFunctions() {}

  static List<Routine> all() {
    return List.of(
        lenient("apoc.map.clean(map MAP, keys LIST, values LIST) MAP", MapFunctions::clean),
        lenient(
            "apoc.map.merge(first MAP, second MAP) MAP",
            it -> merge(List.of(it.map(0), it.map(1)), it)),
        strict("apoc.map.mergeList(maps LIST) MAP", it -> merge(it.maps(0), it)),
        strict("apoc.map.fromPairs(pairs LIST) MAP", MapFunctions::fromPairs),
        strict("apoc.map.fromLists(keys LIST, values LIST) MAP", MapFunctions::fromLists),
        strict("apoc.map.fromValues(values LIST) MAP", MapFunctions::fromValues),
        lenient("apoc.map.setKey(map MAP, key STRING, value ANY) MAP", MapFunctions::setKey),
        strict(
            "apoc.map.removeKey(map MAP, key STRING, config? MAP) MAP",
            it -> remove(it, Set.of(it.string(1)))),
        strict(
            "apoc.map.removeKeys(map MAP, keys LIST, config? MAP) MAP",
            it -> remove(it, Set.copyOf(it.strings(1)))),
        lenient(
            "apoc.map.get(map MAP, key STRING, default? ANY, fail? BOOLEAN) ANY",
            it -> get(it, it.string(1), it.get(2))),
        strict(
            "apoc.map.submap(map MAP, keys LIST, defaults? LIST, fail? BOOLEAN) MAP",
            MapFunctions::submap),
        strict(
            "apoc.map.values(map MAP, keys? LIST, addNullsForMissing? BOOLEAN) LIST",
            it ->
                it.collect(
                    it.strings(1).stream()
                        .filter(key -> it.flag(2, false) || it.map(0).containsKey(key))
                        .<@Nullable Object>map(key -> it.map(0).get(key)))),
        strict("apoc.map.flatten(map MAP, delimiter? STRING) MAP", MapFunctions::flatten),
        strict("apoc.map.groupBy(values LIST, key STRING) MAP", it -> group(it, List::getLast)),
        strict("apoc.map.groupByMulti(values LIST, key STRING) MAP", it -> group(it, all -> all)),
        strict(
            "apoc.map.sortedProperties(map MAP, ignoreCase? BOOLEAN) LIST",
            MapFunctions::sortedProperties));
  }

  /** The text of a value, as a map's key. */
  static String key(@Nullable Object value, Invocation call) {
    String text = value == null ? null : Values.text(value);
    if (text == null) {
      throw call.invalid("cannot make a key of " + Errors.describe(value) + ".");
    }
    return text;
  }

  private static Map<?, ?> clean(Invocation call) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>(call.map(0));
    call.strings(1).forEach(map::remove);
    var unwanted = new Bag(call.list(2), call.budget);
    map.values().removeIf(value -> value == null || (unwanted.size() > 0 && unwanted.has(value)));
    return map;
  }

  private static Map<?, ?> merge(List<Map<String, @Nullable Object>> maps, Invocation call) {
    Map<String, @Nullable Object> merged = new LinkedHashMap<>();
    for (Map<String, @Nullable Object> map : maps) {
      call.budget.tickFor(map);
      merged.putAll(map);
    }
    return merged;
  }

  private static Map<?, ?> fromPairs(Invocation call) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    call.items(0, ValueType.LIST)
        .map(Values::asList)
        .filter(pair -> !pair.isEmpty())
        .forEach(pair -> map.put(key(pair.get(0), call), pair.size() > 1 ? pair.get(1) : null));
    return map;
  }

  private static Map<?, ?> fromLists(Invocation call) {
    return call.zip(call.list(0).stream().map(it -> key(it, call)).toList(), call.list(1));
  }

  private static Map<?, ?> fromValues(Invocation call) {
    List<?> items = call.list(0);
    if (items.size() % 2 != 0) {
      throw call.invalid("needs keys and values in turn, but the last key has no value.");
    }
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < items.size(); i += 2) {
      map.put(key(items.get(i), call), items.get(i + 1));
    }
    return map;
  }

  private static Map<?, ?> setKey(Invocation call) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>(call.map(0));
    map.put(call.string(1), call.get(2));
    return map;
  }

  private static Map<?, ?> remove(Invocation call, Set<String> keys) {
    if (call.config(2).flag("recursive", false)) {
      call.budget.require(call.budget.sizeOf(call.map(0)));
      return without(call.map(0), keys);
    }
    Map<String, @Nullable Object> map = new LinkedHashMap<>(call.map(0));
    map.keySet().removeAll(keys);
    return map;
  }

  /** Removes keys at every depth, and then the inner maps that are left empty. */
  private static Map<?, ?> without(Map<?, ?> map, Set<String> keys) {
    Map<Object, @Nullable Object> kept = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> {
          Object rest =
              value instanceof List<?> list
                  ? list.stream()
                      .<@Nullable Object>map(item -> withoutIfMap(item, keys))
                      .filter(item -> !Map.of().equals(item))
                      .toList()
                  : withoutIfMap(value, keys);
          if (!keys.contains(key) && !Map.of().equals(rest)) {
            kept.put(key, rest);
          }
        });
    return kept;
  }

  private static @Nullable Object withoutIfMap(@Nullable Object value, Set<String> keys) {
    return value instanceof Map<?, ?> map ? without(map, keys) : value;
  }

  private static @Nullable Object get(Invocation call, String key, @Nullable Object otherwise) {
    if (call.map(0).containsKey(key)) {
      return call.map(0).get(key);
    }
    if (otherwise == null && call.flag(3, true)) {
      throw call.invalid(
          "found no key for %s. Give a default, or false as the fourth argument."
              .formatted(Errors.describe(key)));
    }
    return otherwise;
  }

  private static Map<?, ?> submap(Invocation call) {
    List<String> keys = call.strings(1);
    List<?> defaults = call.list(2);
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), get(call, keys.get(i), i < defaults.size() ? defaults.get(i) : null));
    }
    return map;
  }

  private static Map<?, ?> flatten(Invocation call) {
    Map<String, @Nullable Object> flat = new LinkedHashMap<>();
    long held = call.budget.held();
    flatten(call.map(0), "", flat, call);
    call.budget.release(call.budget.held() - held);
    return flat;
  }

  private static void flatten(
      Map<?, ?> map, String prefix, Map<String, @Nullable Object> flat, Invocation call) {
    map.forEach(
        (key, value) -> {
          String path = prefix + key;
          call.budget.tick();
          call.budget.hold(ENTRY_BYTES + call.budget.sizeOf(path));
          if (value instanceof Map<?, ?> inner) {
            flatten(inner, path + call.string(1, "."), flat, call);
          } else {
            flat.put(path, value);
          }
        });
  }

  /** The items may be maps, nodes or relationships. One that lacks the key is left out. */
  private static Map<?, ?> group(Invocation call, Function<List<Object>, Object> valueOfGroup) {
    Map<String, List<Object>> groups = new LinkedHashMap<>();
    for (Object item : call.list(0)) {
      Object key = EntityFunctions.property(item, call.string(1), call.graph);
      if (item != null && key != null) {
        groups.computeIfAbsent(key(key, call), _ -> new ArrayList<>(1)).add(item);
      }
    }
    Map<String, Object> map = new LinkedHashMap<>();
    groups.forEach((key, group) -> map.put(key, valueOfGroup.apply(group)));
    return map;
  }

  private static Comparator<String> keyOrder(boolean ignoreCase) {
    return ignoreCase ? String.CASE_INSENSITIVE_ORDER : Comparator.naturalOrder();
  }

  private static List<?> sortedProperties(Invocation call) {
    Map<String, @Nullable Object> map = call.map(0);
    return call.collect(
        map.keySet().stream()
            .sorted(keyOrder(call.flag(1, true)))
            .map(key -> Arrays.<@Nullable Object>asList(key, map.get(key))));
  }
}
