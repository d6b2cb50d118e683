package org.kithdb.acid.isolation;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/**
 * What every transaction of a run did and saw.
 *
 * @param base the commit before the run, at which the graph was empty
 */
record History(long base, List<Entry> entries) {
  /**
   * One transaction.
   *
   * @param saw the last commit that it claims to have seen; if it committed, it is the next
   * @param began a tick of one clock, before it was asked for
   * @param ended a tick after its outcome was known
   */
  record Entry(
      long saw, boolean committed, long began, long ended, List<Step> steps, List<Object> answers) {
    long reached() {
      return committed ? saw + 1 : saw;
    }
  }

  /** Requires that running them one at a time, by their numbers, gives the same answers. */
  void requireSerial() {
    var model = new WeakGraph(WeakGraph.Flaw.SNAPSHOT_ONLY);
    long commit = base;
    for (Entry entry :
        entries.stream()
            .sorted(comparingLong(Entry::saw).thenComparing(Entry::committed))
            .toList()) {
      assertThat(entry.saw).as("commit numbers have no gap or repeat").isEqualTo(commit);
      try (Transaction tx = model.beginWrite()) {
        assertThat(entry.answers)
            .as("the serial order explains the answers to %s after %d", entry.steps, commit)
            .isEqualTo(entry.steps.stream().map(step -> step.run(tx)).toList());
        if (entry.committed) {
          tx.commit();
          commit++;
        }
      }
    }
  }

  /** Requires that each saw every commit which those that ended before it had made or seen. */
  void requireRealTimeOrder() {
    List<Entry> byEnd = entries.stream().sorted(comparingLong(Entry::ended)).toList();
    long known = base;
    int next = 0;
    for (Entry entry : entries.stream().sorted(comparingLong(Entry::began)).toList()) {
      for (; byEnd.get(next).ended < entry.began; next++) {
        known = Math.max(known, byEnd.get(next).reached());
      }
      assertThat(entry.saw).as("time does not run backwards").isGreaterThanOrEqualTo(known);
    }
  }
}
