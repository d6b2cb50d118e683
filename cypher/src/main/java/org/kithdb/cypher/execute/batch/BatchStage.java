package org.kithdb.cypher.execute.batch;

import org.kithdb.cypher.runtime.Frame;

/** A compiled operator on batches. */
@FunctionalInterface
interface BatchStage {
  BatchSink open(Frame frame, BatchSink next);
}
