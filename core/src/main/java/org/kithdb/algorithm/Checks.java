package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the algorithms ask of their parameters. */
final class Checks {
  private Checks() {}

  static @Nullable List<String> copy(@Nullable List<String> names) {
    return names == null ? null : List.copyOf(names);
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
