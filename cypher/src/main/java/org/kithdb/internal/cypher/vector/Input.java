package org.kithdb.internal.cypher.vector;

import org.kithdb.internal.cypher.runtime.Frame;

/** Where one of a kernel's vectors comes from. Threads share it. */
public interface Input {
  /** Reads batches for one run. */
  @FunctionalInterface
  interface Reader {
    /** Fills a vector, or returns false if the values are not as they were when it was chosen. */
    boolean read(Batch batch, Vector into);
  }

  VectorType type();

  Reader open(Frame frame);

  /** Whether it can read every batch of a run, given that it could read one. */
  default boolean isStable() {
    return true;
  }
}
