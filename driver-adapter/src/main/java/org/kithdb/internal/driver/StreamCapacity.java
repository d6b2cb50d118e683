package org.kithdb.internal.driver;

import com.google.common.collect.Iterators;
import java.io.IOException;
import org.ldbcouncil.snb.driver.ChildOperationGenerator;
import org.ldbcouncil.snb.driver.Operation;
import org.ldbcouncil.snb.driver.WorkloadException;
import org.ldbcouncil.snb.driver.WorkloadStreams;
import org.ldbcouncil.snb.driver.control.DriverConfiguration;
import org.ldbcouncil.snb.driver.generator.GeneratorFactory;
import org.ldbcouncil.snb.driver.generator.RandomDataGeneratorFactory;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkload;

/** Finds where the updates run out. Left to itself, the driver would go on with reads alone. */
final class StreamCapacity {
  private StreamCapacity() {}

  /**
   * Counts the operations up to the last update as the driver does, stopping at {@code wanted}.
   * With every update turned off, there is no end to reach.
   */
  static long of(DriverConfiguration configuration, long wanted)
      throws WorkloadException, IOException {
    try (var workload = new LdbcSnbInteractiveWorkload()) {
      workload.init(configuration);
      var generators = new GeneratorFactory(new RandomDataGeneratorFactory(0L));
      WorkloadStreams streams = workload.streams(generators, false);
      if (streams.blockingStreamDefinitions().isEmpty()) {
        return wanted;
      }
      var reads = streams.asynchronousStream();
      var dueReads = Iterators.peekingIterator(reads.nonDependencyOperations());
      var writes = new WorkloadStreams();
      for (var stream : streams.blockingStreamDefinitions()) {
        writes.addBlockingStream(
            stream.dependentOperationTypes(),
            stream.dependencyOperationTypes(),
            stream.dependencyOperations(),
            stream.nonDependencyOperations(),
            stream.childOperationGenerator());
      }
      var updates =
          WorkloadStreams.mergeSortedByStartTimeExcludingChildOperationGenerators(
              generators, writes);
      long count = 0;
      while (count < wanted && updates.hasNext()) {
        long time = updates.next().timeStamp();
        while (count < wanted && dueReads.hasNext() && dueReads.peek().timeStamp() < time) {
          count += 1 + shortReadsAfter(dueReads.next(), reads.childOperationGenerator());
        }
        count++;
      }
      return Math.min(count, wanted);
    }
  }

  private static int shortReadsAfter(Operation<?> read, ChildOperationGenerator chain)
      throws WorkloadException {
    if (chain == null) {
      return 0;
    }
    int count = 0;
    double state = chain.initialState();
    Operation<?> last = read;
    while ((last = chain.nextOperation(state, last, null, last.scheduledStartTimeAsMilli(), 0))
        != null) {
      count++;
      state = chain.updateState(state, last.type());
    }
    return count;
  }
}
