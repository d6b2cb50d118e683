package org.kithdb.internal.cypher.spill;

/** A binary heap of the numbers below some size, with the one that outranks the others on top. */
abstract class IntHeap {
  private final int[] items;
  private int size;

  IntHeap(int size) {
    this.size = size;
    items = new int[size];
  }

  abstract boolean outranks(int left, int right);

  /** Must come first. */
  final void build() {
    for (int i = 0; i < size; i++) {
      items[i] = i;
    }
    for (int i = size / 2 - 1; i >= 0; i--) {
      siftDown(i);
    }
  }

  final boolean isEmpty() {
    return size == 0;
  }

  final int top() {
    return items[0];
  }

  /** Restores the order, after the top's rank has changed. */
  final void updateTop() {
    siftDown(0);
  }

  final void removeTop() {
    items[0] = items[--size];
    siftDown(0);
  }

  private void siftDown(int from) {
    int item = items[from];
    int place = from;
    while (place < size / 2) {
      int child = 2 * place + 1;
      if (child + 1 < size && outranks(items[child + 1], items[child])) {
        child++;
      }
      if (!outranks(items[child], item)) {
        break;
      }
      items[place] = items[child];
      place = child;
    }
    items[place] = item;
  }
}
