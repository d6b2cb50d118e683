package org.kithdb.internal.server.work;

import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.spi.HeapShare;

/**
 * The memory of the messages in transit. Small ones are not counted, so that they always get
 * through; the limits on connections and on calls bound them.
 */
public final class MemoryBudget {
  /**
   * 32 KiB, or less if the default 16,384 calls in flight would fill over a quarter of the heap.
   */
  private static final int SMALL_BYTES = HeapShare.of(4 * 16_384, 32 << 10);

  private final long mostBytes;
  private final AtomicLong used = new AtomicLong();

  /** Creates a budget with nothing taken. */
  public MemoryBudget(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  /** Takes a message's bytes, or refuses with {@link ErrorCode#OVERLOADED}. */
  public void take(long bytes) {
    if (bytes > SMALL_BYTES && used.addAndGet(bytes) > mostBytes) {
      used.addAndGet(-bytes);
      throw new CallException(
          ErrorCode.OVERLOADED,
          "The server's buffers are full of large messages. Try again later.");
    }
  }

  /** Gives back what one {@link #take} took. */
  public void giveBack(long bytes) {
    if (bytes > SMALL_BYTES) {
      used.addAndGet(-bytes);
    }
  }

  /** The bytes that are taken. */
  public long used() {
    return used.get();
  }
}
