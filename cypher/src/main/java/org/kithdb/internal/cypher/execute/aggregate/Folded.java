package org.kithdb.internal.cypher.execute.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.RowLoader;

/** Any other function: an {@link Aggregator} for each group, which is given one row at a time. */
final class Folded implements Accumulator {
  private static final int AGGREGATOR_BYTES = 64;

  private final Supplier<Aggregator> maker;
  private final RowLoader arguments;
  private final boolean ignoresRepeats;
  private final Frame frame;
  private final List<Aggregator> aggregators = new ArrayList<>();
  private long bytes;

  Folded(Supplier<Aggregator> maker, RowLoader arguments, boolean ignoresRepeats, Frame frame) {
    this.maker = maker;
    this.arguments = arguments;
    this.ignoresRepeats = ignoresRepeats;
    this.frame = frame;
  }

  @Override
  public void grow(int groups) {
    while (aggregators.size() < groups) {
      aggregators.add(maker.get());
      bytes += AGGREGATOR_BYTES;
    }
  }

  @Override
  public void add(Batch batch, int[] groups, long @Nullable [] weights) {
    long before = bytes;
    for (int row = 0; row < batch.size; row++) {
      arguments.load(batch, row, frame);
      for (long left = weights == null || ignoresRepeats ? 1 : weights[row]; left > 0; left--) {
        frame.budget.tick();
        bytes += aggregators.get(groups[row]).add(frame);
        frame.budget.require(bytes - before);
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] groups, int count) {
    throw new IllegalStateException("Its rows must come in order, on one thread.");
  }

  @Override
  public @Nullable Object result(int group) {
    return aggregators.get(group).result();
  }

  @Override
  public long bytes() {
    return bytes;
  }
}
