package org.kithdb.internal.cypher.execute.batch;

/** A running operator on batches. It may change a batch, and holds no rows back. */
@FunctionalInterface
interface BatchSink {
  /** Returns false if no more rows are wanted. */
  boolean accept(IdBatch batch);
}
