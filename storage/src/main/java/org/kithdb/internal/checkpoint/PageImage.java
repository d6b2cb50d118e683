package org.kithdb.internal.checkpoint;

import java.lang.foreign.MemorySegment;

/** The heap as it stood at one instant, readable from any one thread while writes go on. */
public interface PageImage {
  int PAGE_BYTES = 16 * 1024;

  /** The heap's length in pages. It never shrinks. A page that was never changed holds zeros. */
  int pageCount();

  /** The pages changed since the last checkpoint that succeeded, ascending. Never page 0. */
  int[] changedPages();

  /** Copies a changed page into {@code target}. Each page can be read once. */
  void read(int page, MemorySegment target);
}
