package org.kithdb.internal.algorithm;

/** A binary min-heap of nodes, whose priorities lie in the caller's array and may only fall. */
final class IndexedHeap {
  private final double[] priorities;
  private final int[] heap;

  /** One more than a node's place in the heap, or 0. */
  private final int[] places;

  private int size;

  IndexedHeap(double[] priorities) {
    this.priorities = priorities;
    heap = new int[priorities.length];
    places = new int[priorities.length];
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Adds a node, or moves it up after its priority has fallen. */
  void offer(int node) {
    int at = places[node] == 0 ? size++ : places[node] - 1;
    for (; at > 0 && isBefore(node, heap[(at - 1) / 2]); at = (at - 1) / 2) {
      put(at, heap[(at - 1) / 2]);
    }
    put(at, node);
  }

  int poll() {
    int first = heap[0];
    int last = heap[--size];
    int at = 0;
    while (at < size / 2) {
      int child = 2 * at + 1;
      child += child + 1 < size && isBefore(heap[child + 1], heap[child]) ? 1 : 0;
      if (!isBefore(heap[child], last)) {
        break;
      }
      put(at, heap[child]);
      at = child;
    }
    put(at, last);
    places[first] = 0;
    return first;
  }

  private boolean isBefore(int a, int b) {
    return priorities[a] < priorities[b] || (priorities[a] == priorities[b] && a < b);
  }

  private void put(int at, int node) {
    heap[at] = node;
    places[node] = at + 1;
  }
}
