package org.kithdb.internal.cypher.runtime;

import java.util.function.BooleanSupplier;

/** A running operator, which is given rows through its frame. */
public interface Sink {
  /** Takes the frame's row. Returns false if it wants no more before {@link #finish}. */
  boolean accept();

  /** Passes on what it held back, finishes the next sink, and is then ready to start again. */
  void finish();

  /** A sink that holds no rows back. */
  static Sink streaming(Sink next, BooleanSupplier accept) {
    return new StreamingSink(next) {
      @Override
      public boolean accept() {
        return accept.getAsBoolean();
      }
    };
  }

  /** The end of a pipeline. */
  static Sink last(BooleanSupplier accept) {
    return new Sink() {
      @Override
      public boolean accept() {
        return accept.getAsBoolean();
      }

      @Override
      public void finish() {}
    };
  }
}
