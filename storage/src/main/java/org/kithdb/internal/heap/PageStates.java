package org.kithdb.internal.heap;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a heap's pages differ from the data file, and which take memory of their own. */
public final class PageStates {
  /** Never touched, or mapped from the data file: the system can drop it. */
  private static final byte BACKED = 0;

  /** Equal to the last checkpoint, in memory of its own. */
  private static final byte PRIVATE = 1;

  private static final byte CHANGED = 2;

  private static final int SHIFT = Integer.numberOfTrailingZeros(PAGE_BYTES);

  private final long heapBase;

  /** A byte for each page. */
  private final Region states;

  private final long statesAddress;
  private volatile long privatePages;
  private @Nullable HeapSnapshot snapshot;

  PageStates(long heapBase, long heapBytes) {
    this.heapBase = heapBase;
    long pages = heapBytes / PAGE_BYTES;
    states = Region.take(pages).committedTo(pages);
    statesAddress = states.address();
  }

  /** The memory that the system cannot take back. */
  public long privateBytes() {
    return privatePages * PAGE_BYTES;
  }

  void willChange(long offset, long bytes) {
    long first = offset >>> SHIFT;
    long last = (offset + bytes - 1) >>> SHIFT;
    if (first != last || Memory.getByte(statesAddress + first) != CHANGED) {
      for (int page = (int) first; page <= last; page++) {
        if (state(page) != CHANGED) {
          markChanged(page);
        }
      }
    }
  }

  public synchronized void markChanged(int page) {
    if (snapshot != null) {
      snapshot.preserve(page);
    }
    setState(page, CHANGED);
  }

  /** Notes a page that was read from the data file, not mapped. */
  public synchronized void markPrivate(int page) {
    setState(page, PRIVATE);
  }

  synchronized void markBacked(long offset, long bytes) {
    pagesOf(offset, bytes).forEach(page -> setState(page, BACKED));
  }

  boolean anyChanged(long offset, long bytes) {
    return pagesOf(offset, bytes).anyMatch(page -> state(page) == CHANGED);
  }

  boolean anyPrivate(long offset, long bytes) {
    return pagesOf(offset, bytes).anyMatch(page -> state(page) != BACKED);
  }

  /** Freezes an image of the heap, while the writer is stopped. One can exist at a time. */
  public synchronized HeapSnapshot capture(long heapBytes) {
    int[] changed = pagesOf(0, heapBytes).filter(page -> state(page) == CHANGED).toArray();
    var image = new HeapSnapshot(heapBase, (int) (heapBytes / PAGE_BYTES), changed);
    for (int page : changed) {
      setState(page, PRIVATE);
    }
    snapshot = image;
    return image;
  }

  /** Ends a snapshot. If it did not reach the disk, the next one has its pages too. */
  public synchronized void release(HeapSnapshot image, boolean written) {
    snapshot = null;
    image.free();
    if (!written) {
      for (int page : image.changedPages()) {
        setState(page, CHANGED);
      }
    }
  }

  private static IntStream pagesOf(long offset, long bytes) {
    return IntStream.range((int) (offset >>> SHIFT), (int) ((offset + bytes) >>> SHIFT));
  }

  private byte state(int page) {
    return Memory.getByte(statesAddress + page);
  }

  private synchronized void setState(int page, byte state) {
    if ((state(page) == BACKED) != (state == BACKED)) {
      privatePages += state == BACKED ? -1 : 1;
    }
    Memory.putByte(statesAddress + page, state);
  }

  void close() {
    states.close();
  }
}
