package org.kithdb.cypher.value;

import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.runtime.Frame;

public final class Boundary {
  private Boundary() {}

  public static @Nullable Object in(@Nullable Object value, Frame frame) {
    throw new UnsupportedOperationException();
  }

  public static @Nullable Object out(@Nullable Object value, Frame frame) {
    throw new UnsupportedOperationException();
  }
}
