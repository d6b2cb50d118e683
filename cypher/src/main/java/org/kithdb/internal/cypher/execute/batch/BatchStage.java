package org.kithdb.internal.cypher.execute.batch;

import org.kithdb.internal.cypher.runtime.Frame;

/** A compiled operator on batches. */
@FunctionalInterface
interface BatchStage {
  BatchSink open(Frame frame, BatchSink next);
}
