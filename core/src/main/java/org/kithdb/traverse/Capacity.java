package org.kithdb.traverse;

/** How working memory grows. */
final class Capacity {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Capacity() {}

  /** Leaves room to spare, so that a growing graph does not cause a new array for every query. */
  static int above(int needed) {
    return (int) Math.min(LARGEST_ARRAY, needed + needed / 4L + 16);
  }
}
