package org.kithdb.internal.heap;

import org.kithdb.internal.checkpoint.Checkpoints;

/** Bounds the memory of a heap that is being filled, by moving its pages to an unpublished file. */
public final class Spill {
  private static final long MOST_BYTES = 32 << 20;

  private final Heap heap;
  private final Checkpoints file;
  private long dueAt = MOST_BYTES;

  public Spill(Heap heap, Checkpoints file) {
    this.heap = heap;
    this.file = file;
  }

  /** Cheap enough to call after every write. No other thread may be writing. */
  public void ifDue() {
    if (heap.pages().privateBytes() > dueAt && file.canMap()) {
      spill();
    }
  }

  private void spill() {
    HeapSnapshot pages = heap.pages().capture(heap.size());
    boolean written = false;
    try {
      file.spill(pages);
      written = true;
    } finally {
      heap.pages().release(pages, written);
    }
    heap.handBack(heap.size(), true, file::remap);
    // Some pages stay, if the system refuses to map them.
    dueAt = heap.pages().privateBytes() + MOST_BYTES;
  }
}
