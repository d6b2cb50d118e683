package org.kithdb.internal.cypher.runtime;

import org.jspecify.annotations.Nullable;

/** One group's running result of one aggregating function. */
public interface Aggregator {
  /** Takes the frame's row, and returns about how many more bytes it now holds. */
  long add(Frame frame);

  @Nullable Object result();
}
