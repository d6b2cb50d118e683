package org.kithdb.internal.catalog;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.kithdb.error.SchemaException;

/** The elements of one namespace, as of any commit. */
final class Names<T extends Element> {
  private static final int MOST_LISTED = 30;

  private final Catalog catalog;
  private final Map<Object, T> byName = new ConcurrentHashMap<>();

  Names(Catalog catalog) {
    this.catalog = catalog;
  }

  void add(Object name, T element) {
    byName.put(name, element);
    catalog.onRollback(() -> byName.remove(name));
  }

  Optional<T> find(Object name, long commit) {
    return Optional.ofNullable(byName.get(name)).filter(element -> element.since <= commit);
  }

  /** As {@link #find}; {@code missing} says what is not there, if it is not. */
  T get(Object name, long commit, String missing) {
    return find(name, commit).orElseThrow(() -> unknown(missing + " " + name, commit));
  }

  List<T> all(long commit) {
    return byName.values().stream()
        .filter(element -> element.since <= commit)
        .sorted(Comparator.comparingInt(element -> element.id))
        .toList();
  }

  private SchemaException unknown(String problem, long commit) {
    List<T> known = all(commit);
    String listed =
        known.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "));
    return new SchemaException(
        known.isEmpty()
            ? problem + ". Declare it first."
            : "%s. Declare it first, or use one of: %s%s"
                .formatted(problem, listed, known.size() > MOST_LISTED ? ", ..." : "."));
  }
}
