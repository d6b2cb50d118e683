package org.kithdb.traverse;

import java.util.Arrays;

/** Intersects lists of rows that are ascending and have no repeats. */
public final class SortedRows {
  /** How many times longer one list must be for binary searches in it to beat a merge. */
  private static final int LOPSIDED = 16;

  private SortedRows() {}

  /** The number of rows that are in both lists. */
  public static int countCommon(int[] a, int[] b) {
    int[] shorter = a.length <= b.length ? a : b;
    int[] longer = a.length <= b.length ? b : a;
    return longer.length / LOPSIDED > shorter.length ? search(shorter, longer) : merge(a, b);
  }

  private static int merge(int[] a, int[] b) {
    int common = 0;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      int left = a[i];
      int right = b[j];
      // No branch: which list is behind is close to a coin toss.
      common += left == right ? 1 : 0;
      i += left <= right ? 1 : 0;
      j += left >= right ? 1 : 0;
    }
    return common;
  }

  private static int search(int[] shorter, int[] longer) {
    int common = 0;
    int from = 0;
    for (int row : shorter) {
      int at = Arrays.binarySearch(longer, from, longer.length, row);
      common += at >= 0 ? 1 : 0;
      from = at >= 0 ? at + 1 : -at - 1;
    }
    return common;
  }
}
