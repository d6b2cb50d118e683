package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.work.MemoryBudget;
import org.kithdb.internal.server.work.ResultBuffers;

/**
 * Encoded records that wait for their client, in batches. The oldest are in memory, which the
 * budget counts. After them come those in the spool, and then the batch that is being filled. It
 * has no lock.
 */
final class RecordQueue {
  static final int BATCH_BYTES = 32 << 10;

  /** How far a statement may run ahead of its client in memory. */
  static final int WINDOW_BYTES = 4 * BATCH_BYTES;

  /** Some records in chunks, and what goes back to the budget once they are sent. */
  record Taken(ByteBuf records, long count, long chargedBytes) {
    static final Taken NOTHING = new Taken(Unpooled.EMPTY_BUFFER, 0, 0);
  }

  private final MemoryBudget budget;
  private final Queue<ByteBuf> batches = new ArrayDeque<>();
  private @Nullable Spool spool;
  private ByteBuf filling = Unpooled.buffer(0);
  private boolean overflows;
  private long count;
  private long bytes;

  RecordQueue(MemoryBudget budget) {
    this.budget = budget;
  }

  long count() {
    return count;
  }

  long bytes() {
    return bytes;
  }

  /** From now on, what does not fit the window goes to disk. */
  void overflowToDisk() {
    overflows = true;
  }

  boolean isFull() {
    return !overflows && bytes >= WINDOW_BYTES;
  }

  /** Whether a statement that found it full should go on. Half a window saves many wakings. */
  boolean hasRoom() {
    return overflows || bytes <= WINDOW_BYTES / 2;
  }

  void add(ByteBuf record, ResultBuffers buffers) {
    count++;
    bytes += Chunks.size(record);
    Chunks.write(filling, record);
    if (filling.writerIndex() >= BATCH_BYTES) {
      seal(buffers);
    }
  }

  /** Ends the batch that is being filled. */
  void seal(ResultBuffers buffers) {
    if (!filling.isReadable()) {
      return;
    }
    if (spool == null && overflows && bytes - filling.readableBytes() >= WINDOW_BYTES) {
      spool = new Spool(buffers.newFile());
    }
    if (spool == null) {
      hold(filling);
    } else {
      spool.add(filling);
    }
    filling = Unpooled.buffer(0);
  }

  /** Takes at most {@code most} records, all of one batch. */
  Taken take(long most) {
    if (count == 0) {
      return Taken.NOTHING;
    }
    if (batches.isEmpty()) {
      if (spool != null && !spool.isEmpty()) {
        hold(spool.remove());
      } else {
        hold(filling);
        filling = Unpooled.buffer(0);
      }
    }
    ByteBuf batch = batches.element();
    int start = batch.readerIndex();
    long taken = 0;
    for (; taken < most && batch.isReadable(); taken++) {
      Chunks.skip(batch);
    }
    ByteBuf records = batch.retainedSlice(start, batch.readerIndex() - start);
    count -= taken;
    bytes -= records.readableBytes();
    return new Taken(records, taken, batch.isReadable() ? 0 : batches.remove().writerIndex());
  }

  void clear() {
    batches.forEach(batch -> budget.giveBack(batch.writerIndex()));
    batches.clear();
    if (spool != null) {
      spool.close();
      spool = null;
    }
    filling = Unpooled.buffer(0);
    count = 0;
    bytes = 0;
  }

  private void hold(ByteBuf batch) {
    budget.take(batch.writerIndex());
    batches.add(batch);
  }
}
