package org.kithdb.internal.catalog;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;

/** A namespace in which, at any commit, a name stands for at most one element. */
final class Names<T extends Element> {
  private static final int MOST_LISTED = 30;

  private final Namesakes<T> elements;

  Names(Catalog catalog) {
    elements = new Namesakes<>(catalog);
  }

  /** Files an element under the name that it now has. */
  void add(T element) {
    elements.add(element);
  }

  @Nullable T find(String name, long commit) {
    return elements.first(name, commit);
  }

  /** As {@link #find}; {@code missing} says what is not there, if it is not. */
  T get(String name, long commit, String missing) {
    T found = find(name, commit);
    if (found == null) {
      throw unknown(missing + " " + name, all(commit));
    }
    return found;
  }

  /** The names in use in a commit, in no order. */
  Stream<String> names(long commit) {
    return elements.names(commit);
  }

  /** By id. */
  List<T> all(long commit) {
    return elements.all(commit);
  }

  static SchemaException unknown(String problem, List<?> known) {
    String listed =
        known.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "));
    return new SchemaException(
        known.isEmpty()
            ? problem + ". Declare it first."
            : "%s. Declare it first, or use one of: %s%s"
                .formatted(problem, listed, known.size() > MOST_LISTED ? ", ..." : "."));
  }
}
