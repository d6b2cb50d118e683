package org.kithdb.internal.cypher.execute.batch;

import org.kithdb.internal.cypher.vector.Batch;

/** A running operator that is given batches. It may change them, and holds no rows back. */
@FunctionalInterface
public interface BatchSink {
  /** Takes a batch, which is never empty. Returns false if it wants no more. */
  boolean accept(Batch batch);
}
