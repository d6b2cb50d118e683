package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.cypher.runtime.Frame;

/** A compiled operator on batches. Threads share it. */
@FunctionalInterface
public interface BatchStage {
  BatchSink open(Frame frame, BatchSink next);

  /** Some stages, one after another. */
  static BatchStage chain(List<BatchStage> stages) {
    BatchStage[] all = stages.toArray(BatchStage[]::new);
    return (frame, last) -> {
      BatchSink sink = last;
      for (int i = all.length - 1; i >= 0; i--) {
        sink = all[i].open(frame, sink);
      }
      return sink;
    };
  }
}
