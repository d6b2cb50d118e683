package org.kithdb.internal.catalog;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.CheckReport;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListComparison;
import org.kithdb.internal.list.SortedLists;

/** Gathers what a check finds wrong. */
public final class Faults {
  private static final int MOST_LISTED = 100;

  /** The commit that is checked. */
  public final long commit;

  private final List<String> listed = new ArrayList<>();
  private long count;

  public Faults(long commit) {
    this.commit = commit;
  }

  /** Notes a fault of {@code subject}, in a sentence without its full stop. */
  public void add(Object subject, String problem) {
    if (count++ < MOST_LISTED) {
      listed.add(subject + ": " + problem + ".");
    }
  }

  public void expectEqual(Object subject, String what, long stored, long found) {
    if (stored != found) {
      add(subject, "%s is stored as %d, and is really %d".formatted(what, stored, found));
    }
  }

  public void expectLists(Object subject, SortedLists lists, EntryBuffer expected, long version) {
    ListComparison.compare(
        lists,
        expected,
        version,
        (problem, owner) -> add(subject, "list " + owner + " " + problem));
  }

  public CheckReport report() {
    return new CheckReport(commit, count, listed);
  }
}
