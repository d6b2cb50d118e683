package org.kithdb.internal.cypher.temporal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;

/** A function on dates, times or durations, with the least and most arguments that it takes. */
public record TemporalFunction(String name, int least, int most, Body body) {
  /** Computes the result. A null argument gives null. */
  public interface Body {
    @Nullable Object apply(List<@Nullable Object> arguments, Frame frame);
  }
}
