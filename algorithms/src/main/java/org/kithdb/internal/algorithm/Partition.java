package org.kithdb.internal.algorithm;

import java.util.Arrays;

/** Nodes in groups that are numbered from 0, with each group's members side by side. */
final class Partition {
  final int[] groups;
  final int count;

  /** The members of group g lie in {@link #members} from {@code starts[g]} to the next start. */
  final int[] starts;

  final int[] members;

  /** Groups the nodes that have equal marks, which are below their number. */
  Partition(int[] marks) {
    groups = new int[marks.length];
    int[] numbers = new int[marks.length];
    int next = 0;
    for (int node = 0; node < marks.length; node++) {
      if (numbers[marks[node]] == 0) {
        numbers[marks[node]] = ++next;
      }
      groups[node] = numbers[marks[node]] - 1;
    }
    count = next;
    starts = new int[count + 1];
    for (int group : groups) {
      starts[group + 1]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    members = new int[marks.length];
    int[] free = starts.clone();
    for (int node = 0; node < marks.length; node++) {
      members[free[groups[node]]++] = node;
    }
  }
}
