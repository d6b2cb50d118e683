package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.kithdb.internal.cypher.execute.pipeline.Target;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;

/** One thread's groups, with their running results. */
final class GroupTable implements Target.Part {
  /** So little is held without asking, so that a small statement never turns to spilling. */
  private static final long FEW_BYTES = 16 << 10;

  final GroupIndex index;
  final Accumulator[] accumulators;
  private final Frame frame;
  private final int weightColumn;
  private int[] groups = {};
  private long held;

  GroupTable(
      GroupKeys keys, List<Function<Frame, Accumulator>> functions, int weightColumn, Frame frame) {
    this.frame = frame;
    this.weightColumn = weightColumn;
    index = new GroupIndex(keys, frame);
    accumulators = new Accumulator[functions.size()];
    Arrays.setAll(accumulators, i -> functions.get(i).apply(frame));
  }

  @Override
  public int size() {
    return index.size();
  }

  @Override
  public boolean accept(Batch batch) {
    int[] groupsOfRows = number(batch);
    long[] weights = weightColumn < 0 ? null : batch.column(weightColumn);
    for (Accumulator accumulator : accumulators) {
      accumulator.add(batch, groupsOfRows, weights);
    }
    return tryHold();
  }

  /** Each row's group, in an array that is valid until the next call. */
  int[] number(Batch batch) {
    groups = groups.length < batch.size ? new int[2 * batch.size] : groups;
    index.number(batch, groups);
    grow(size());
    return groups;
  }

  void grow(int size) {
    for (Accumulator accumulator : accumulators) {
      accumulator.grow(size);
    }
  }

  long bytes() {
    long bytes = index.bytes();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.bytes();
    }
    return bytes;
  }

  /** Holds what it has grown by, if that leaves as much room again for the operators after it. */
  boolean tryHold() {
    long bytes = bytes();
    if (bytes > held && bytes > FEW_BYTES) {
      if (!frame.budget.tryHold(2 * bytes - held)) {
        return false;
      }
      frame.budget.release(bytes);
      held = bytes;
    }
    return true;
  }

  void release() {
    frame.budget.release(held);
    held = 0;
  }
}
