package org.kithdb.internal.cypher.routine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;

/** A function that is declared by its {@link Heading}. */
public final class Routine {
  /** What a function does. */
  @FunctionalInterface
  public interface Body {
    @Nullable Object apply(Invocation call);
  }

  private final Heading heading;
  private final boolean takesNull;
  private final Body body;

  private Routine(String heading, boolean takesNull, Body body) {
    this.heading = Heading.parse(heading);
    this.takesNull = takesNull;
    this.body = body;
  }

  /** A function that gives null if an argument that it requires is null. */
  public static Routine strict(String heading, Body body) {
    return new Routine(heading, false, body);
  }

  /** A function that is given every value, null included. */
  public static Routine lenient(String heading, Body body) {
    return new Routine(heading, true, body);
  }

  public Heading heading() {
    return heading;
  }

  /** Checks the values' types, and calls the function. */
  public @Nullable Object apply(List<@Nullable Object> values, Frame frame) {
    var call = new Invocation(heading, values, frame);
    for (int i = 0; !takesNull && i < values.size(); i++) {
      if (call.isNull(i) && !heading.parameters().get(i).optional()) {
        return null;
      }
    }
    return body.apply(call);
  }
}
