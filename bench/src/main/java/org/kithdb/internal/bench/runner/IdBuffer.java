package org.kithdb.internal.bench.runner;

/** A queue of the ids seen most recently. When it is full, the oldest is dropped. */
final class IdBuffer {
  /** The official driver's size. */
  private static final int CAPACITY = 1024;

  private final long[] ids = new long[CAPACITY];
  private long head;
  private long tail;

  void add(long id) {
    ids[(int) (tail++ & (CAPACITY - 1))] = id;
    head = Math.max(head, tail - CAPACITY);
  }

  boolean isEmpty() {
    return head == tail;
  }

  long remove() {
    return ids[(int) (head++ & (CAPACITY - 1))];
  }
}
