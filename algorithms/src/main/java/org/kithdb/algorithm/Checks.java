package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the algorithms ask of their parameters. */
final class Checks {
  private Checks() {}

  static <T> @Nullable List<T> copy(@Nullable List<T> items) {
    return items == null ? null : List.copyOf(items);
  }

  static void positive(String name, @Nullable Double value) {
    if (value != null && !(value > 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException("%s must be above 0, not %s.".formatted(name, value));
    }
  }

  static void atMost(String name, @Nullable Integer value, int most) {
    if (value != null && value > most) {
      throw new IllegalArgumentException(
          "%s must be at most %,d, not %s.".formatted(name, most, value));
    }
  }

  static void positive(String name, @Nullable Integer value) {
    if (value != null && value < 1) {
      throw new IllegalArgumentException("%s must be at least 1, not %s.".formatted(name, value));
    }
  }

  static void oneOf(String keyName, @Nullable String key, String idName, @Nullable Long id) {
    if ((key == null) == (id == null)) {
      throw new IllegalArgumentException(
          "Name the node by either %s or %s.".formatted(keyName, idName));
    }
  }
}
