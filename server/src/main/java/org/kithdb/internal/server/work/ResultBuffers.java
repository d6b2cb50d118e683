package org.kithdb.internal.server.work;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.SpillFile;
import org.kithdb.internal.server.spi.Limits;

/**
 * The buffers that one statement's result is encoded into. They can be larger than the result, so
 * they draw on the memory that running statements share. None may grow once this is closed.
 */
public final class ResultBuffers implements AutoCloseable {
  private static final int FIRST_BYTES = 256;

  private final ReadTx tx;
  private final Budget budget;
  private final long queryBytes;
  private final int mostBytes;

  ResultBuffers(ReadTx tx, Limits limits) {
    this.tx = tx;
    queryBytes = limits.queryBytes();
    mostBytes = limits.resultBytes();
    // Room for a statement that runs alone, its buffer, and the copy that growing makes.
    long statement = Math.clamp(limits.queryBytes(), mostBytes, Long.MAX_VALUE / 2);
    budget = new Budget(tx, statement + 2L * mostBytes);
  }

  /** An empty buffer, which can grow to the limit on results. */
  public ByteBuf allocate() {
    budget.hold(FIRST_BYTES);
    return new UnpooledHeapByteBuf(UnpooledByteBufAllocator.DEFAULT, FIRST_BYTES, mostBytes) {
      @Override
      public ByteBuf capacity(int bytes) {
        budget.hold(bytes);
        budget.release(capacity());
        return super.capacity(bytes);
      }
    };
  }

  /** A temporary file with the limits of the statement's own. It lasts until it is closed. */
  public SpillFile newFile() {
    return SpillFile.create(new Budget(tx, queryBytes));
  }

  @Override
  public void close() {
    budget.close();
  }
}
