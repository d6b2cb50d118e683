package org.kithdb.internal.cypher.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An array of ints, all 0 at first. It lies on the heap if the budget has room, and otherwise in a
 * mapped temporary file. Any thread may use its segment, until the budget's thread closes it or the
 * statement ends.
 */
public final class SpillableInts implements SpillSpace.Tenant {
  /** No more than this is not worth a file. */
  private static final long SMALL_BYTES = 4096;

  private static final long LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final Budget budget;
  private final MemorySegment segment;
  private final @Nullable Arena mapping;
  private boolean closed;

  private SpillableInts(Budget budget, MemorySegment segment, @Nullable Arena mapping) {
    this.budget = budget;
    this.segment = segment;
    this.mapping = mapping;
  }

  public static SpillableInts allocate(long length, Budget budget) {
    long bytes = Math.multiplyExact(length, Integer.BYTES);
    if (bytes <= SMALL_BYTES) {
      budget.hold(bytes);
    } else if (length > LONGEST_ARRAY || !budget.tryHold(bytes)) {
      return mapped(bytes, budget);
    }
    return new SpillableInts(budget, MemorySegment.ofArray(new int[(int) length]), null);
  }

  private static SpillableInts mapped(long bytes, Budget budget) {
    SpillSpace space = budget.spillSpace();
    Arena arena = Arena.ofShared();
    return space.admit(new SpillableInts(budget, space.map(bytes, arena), arena));
  }

  /** Read and write it with {@code getAtIndex} and {@code setAtIndex} of {@code JAVA_INT}. */
  public MemorySegment segment() {
    return segment;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (mapping == null) {
      budget.free(segment.byteSize());
    } else {
      budget.spillSpace().leave(this, segment.byteSize());
      mapping.close();
    }
  }
}
