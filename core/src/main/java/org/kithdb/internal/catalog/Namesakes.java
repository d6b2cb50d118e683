package org.kithdb.internal.catalog;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Elements by name, as of any commit, where several may share one. */
final class Namesakes<T extends Element> {
  private final Catalog catalog;

  /** Every element that has ever had each name. */
  private final Map<String, List<T>> byName = new ConcurrentHashMap<>();

  Namesakes(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Files an element under the name that it now has. */
  void add(T element) {
    String name = element.nameAt(Long.MAX_VALUE);
    List<T> before = byName.get(name);
    if (before == null) {
      byName.put(name, List.of(element));
      catalog.onRollback(() -> byName.remove(name));
    } else if (!before.contains(element)) {
      byName.put(name, Stream.concat(before.stream(), Stream.of(element)).toList());
      catalog.onRollback(() -> byName.put(name, before));
    }
  }

  /** The first element that has a name in a commit, or null. */
  @Nullable T first(String name, long commit) {
    List<T> ever = byName.getOrDefault(name, List.of());
    for (int i = 0; i < ever.size(); i++) {
      if (isNamed(ever.get(i), name, commit)) {
        return ever.get(i);
      }
    }
    return null;
  }

  List<T> named(String name, long commit) {
    List<T> ever = byName.getOrDefault(name, List.of());
    if (ever.isEmpty() || (ever.size() == 1 && isNamed(ever.getFirst(), name, commit))) {
      return ever;
    }
    return ever.stream().filter(element -> isNamed(element, name, commit)).toList();
  }

  /** The names in use in a commit, in no order. */
  Stream<String> names(long commit) {
    return byName.keySet().stream().filter(name -> first(name, commit) != null);
  }

  /** By id. */
  List<T> all(long commit) {
    return byName.keySet().stream()
        .flatMap(name -> named(name, commit).stream())
        .sorted(Comparator.comparingInt(element -> element.id))
        .toList();
  }

  private static boolean isNamed(Element element, String name, long commit) {
    return element.existsAt(commit) && element.nameAt(commit).equals(name);
  }
}
