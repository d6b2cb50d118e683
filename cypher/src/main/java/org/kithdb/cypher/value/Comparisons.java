package org.kithdb.cypher.value;

import org.jspecify.annotations.Nullable;

public final class Comparisons {
  private Comparisons() {}

  public static int order(@Nullable Object left, @Nullable Object right) {
    throw new UnsupportedOperationException();
  }

  public static @Nullable Object groupingKey(@Nullable Object value) {
    throw new UnsupportedOperationException();
  }
}
