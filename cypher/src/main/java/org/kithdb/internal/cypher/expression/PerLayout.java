package org.kithdb.internal.cypher.expression;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.runtime.Frame;

/** Remembers what a name means in the latest layout, which a statement that writes may replace. */
final class PerLayout<T> {
  private record Entry<T>(Layout layout, T value) {}

  private final Function<Layout, T> resolver;

  /**
   * Threads race on this harmlessly: an entry's fields are final, and each checks what it reads.
   */
  private @Nullable Entry<T> latest;

  PerLayout(Function<Layout, T> resolver) {
    this.resolver = resolver;
  }

  T get(Frame frame) {
    Layout layout = frame.graph.layout();
    Entry<T> entry = latest;
    if (entry == null || entry.layout() != layout) {
      entry = new Entry<>(layout, resolver.apply(layout));
      latest = entry;
    }
    return entry.value();
  }
}
