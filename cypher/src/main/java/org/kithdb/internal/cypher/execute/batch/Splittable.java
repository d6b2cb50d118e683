package org.kithdb.internal.cypher.execute.batch;

import org.kithdb.internal.cypher.runtime.Frame;

/** Rows with positions, of which each thread can take a range. */
public interface Splittable {
  /** One thread's reading. */
  @FunctionalInterface
  interface Reader {
    /** Passes on the rows of a range. Returns false if no more are wanted. */
    boolean read(long from, long to);
  }

  /** A bound above every position. */
  long size(Frame frame);

  Reader reader(Frame frame, BatchSink next);
}
