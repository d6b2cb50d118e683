package org.kithdb.internal.bench.workload;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * How often each complex read is due, as LDBC sets it for one scale factor.
 *
 * @param scaleFactor the scale factor whose frequencies these are
 * @param nominalInterleave the mean gap between that scale factor's updates, in milliseconds
 * @param frequencies for IC1 to IC14, the updates from one such read to the next
 */
public record Mix(int scaleFactor, long nominalInterleave, List<Integer> frequencies) {
  /** IC1 to IC14. */
  public static final List<Operation> COMPLEX_READS =
      List.copyOf(EnumSet.range(Operation.IC1, Operation.IC14));

  /** The smallest scale factor that has a benchmark mix. */
  public static final Mix SF1 =
      new Mix(1, 4477, List.of(26, 37, 69, 36, 57, 129, 87, 45, 157, 30, 16, 44, 19, 49));

  private static final List<Mix> ALL =
      List.of(
          SF1,
          new Mix(3, 1542, List.of(26, 37, 79, 36, 61, 172, 72, 27, 209, 32, 17, 44, 19, 49)),
          new Mix(10, 466, List.of(26, 37, 92, 36, 66, 236, 54, 15, 287, 35, 19, 44, 19, 49)),
          new Mix(30, 156, List.of(26, 37, 106, 36, 72, 316, 48, 9, 384, 37, 20, 44, 19, 49)),
          new Mix(100, 48, List.of(26, 37, 123, 36, 78, 434, 38, 5, 527, 40, 22, 44, 19, 49)),
          new Mix(300, 17, List.of(26, 37, 142, 36, 84, 580, 32, 3, 705, 44, 24, 44, 19, 49)),
          new Mix(1000, 5, List.of(26, 37, 165, 36, 91, 796, 25, 1, 967, 47, 26, 44, 19, 49)));

  /** The mix for LDBC's data, whose scale factor shows in the gap between its updates. */
  public static Mix nearest(long interleave) {
    return Collections.min(
        ALL,
        Comparator.comparingDouble(
            mix -> Math.abs(Math.log((double) interleave / mix.nominalInterleave))));
  }

  /** The updates from one such complex read to the next. */
  public int frequency(Operation complexRead) {
    return frequencies.get(COMPLEX_READS.indexOf(complexRead));
  }
}
