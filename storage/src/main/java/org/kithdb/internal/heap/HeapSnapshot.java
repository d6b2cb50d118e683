package org.kithdb.internal.heap;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.checkpoint.PageImage;

/**
 * The changed pages of a heap as of one instant. A page is read in place unless the writer gets to
 * it first, in which case the writer sets a copy aside.
 */
public final class HeapSnapshot implements PageImage {
  private static final long IN_PLACE = -1;
  private static final long DONE = -2;

  private final long heapBase;
  private final int pageCount;
  private final int[] changed;

  /** For each changed page: the address of its copy, or one of the two states. */
  private final long[] copies;

  private final @Nullable Region aside;
  private long asideBytes;

  /** Why a copy could not be made. That fails the checkpoint, so that the writer need not fail. */
  private @Nullable LimitException refusal;

  HeapSnapshot(long heapBase, int pageCount, int[] changed) {
    this.heapBase = heapBase;
    this.pageCount = pageCount;
    this.changed = changed;
    copies = new long[changed.length];
    Arrays.fill(copies, IN_PLACE);
    aside = changed.length == 0 ? null : Region.take((long) changed.length * PAGE_BYTES);
  }

  @Override
  public int pageCount() {
    return pageCount;
  }

  @Override
  public int[] changedPages() {
    return changed;
  }

  synchronized void preserve(int page) {
    int i = Arrays.binarySearch(changed, page);
    if (i >= 0 && copies[i] == IN_PLACE && aside != null) {
      try {
        aside.commit(asideBytes, PAGE_BYTES).copyFrom(Memory.slice(addressOf(page), PAGE_BYTES));
        copies[i] = aside.address() + asideBytes;
        asideBytes += PAGE_BYTES;
      } catch (LimitException e) {
        refusal = e;
      }
    }
  }

  @Override
  public synchronized void read(int page, MemorySegment target) {
    if (refusal != null) {
      throw refusal;
    }
    int i = Arrays.binarySearch(changed, page);
    if (i < 0 || copies[i] == DONE) {
      throw new IllegalStateException("Page " + page + " is not waiting to be read.");
    }
    target.copyFrom(Memory.slice(copies[i] == IN_PLACE ? addressOf(page) : copies[i], PAGE_BYTES));
    copies[i] = DONE;
  }

  private long addressOf(int page) {
    return heapBase + (long) page * PAGE_BYTES;
  }

  void free() {
    if (aside != null) {
      aside.close();
    }
  }
}
