package org.kithdb.internal.cypher.execute.batch;

import org.kithdb.internal.cypher.runtime.LongList;

/** The k-th least of the numbers that it has been offered. */
public final class RankBound {
  /** Past this, keeping the bound would cost more than it saves. */
  public static final int MOST_ROWS = 1 << 16;

  private final int k;

  /** A heap with the greatest on top. */
  private final LongList least = new LongList();

  public RankBound(int k) {
    this.k = k;
  }

  /** {@link Long#MAX_VALUE} until k numbers have come. */
  public long bound() {
    return least.size < k || k == 0 ? Long.MAX_VALUE : least.items[0];
  }

  public void offer(long rank) {
    if (least.size < k) {
      least.add(rank);
      siftUp(rank);
    } else if (k > 0 && rank < least.items[0]) {
      siftDown(rank);
    }
  }

  private void siftUp(long rank) {
    long[] heap = least.items;
    int at = least.size - 1;
    for (; at > 0 && heap[(at - 1) / 2] < rank; at = (at - 1) / 2) {
      heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = rank;
  }

  private void siftDown(long rank) {
    long[] heap = least.items;
    int at = 0;
    for (int child; (child = 2 * at + 1) < k; at = child) {
      child += child + 1 < k && heap[child + 1] > heap[child] ? 1 : 0;
      if (heap[child] <= rank) {
        break;
      }
      heap[at] = heap[child];
    }
    heap[at] = rank;
  }
}
