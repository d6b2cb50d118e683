package org.kithdb.traverse;

import static org.kithdb.ReadTx.NONE;

/** Steps through the paths that {@link ShortestPaths#all} found, in no particular order. */
public final class PathCursor {
  // A path is a node where the two searches met, and a choice of parent at each step away from it:
  // first back to the source, then on to the target. The choices turn over like an odometer.
  private final Parents towardsSource;
  private final Parents towardsTarget;
  private final RowSet meetings;
  private final int middle;
  private final int[] nodes;
  private final int[] choices;
  private int nextMeeting;
  private boolean started;

  private PathCursor(RowSet meetings, int firstMeeting, Frontier source, Frontier target) {
    this.meetings = meetings;
    nextMeeting = firstMeeting;
    towardsSource = source.parents;
    towardsTarget = target.parents;
    middle = source.depth();
    choices = new int[source.depth() + target.depth()];
    nodes = new int[choices.length + 1];
  }

  static PathCursor throughLastLevel(Frontier met, Frontier source, Frontier target) {
    return new PathCursor(met.reached, met.frontierStart(), source, target);
  }

  static PathCursor empty(Frontier source, Frontier target) {
    return new PathCursor(source.reached, Integer.MAX_VALUE, source, target);
  }

  /** Moves to the next path. Returns false if there is none. */
  public boolean next() {
    for (int step = started ? choices.length - 1 : -1; step >= 0; step--) {
      int link = parentsAt(step).nextLink(choices[step]);
      if (link != NONE) {
        choose(step, link);
        chooseFirstFrom(step + 1);
        return true;
      }
    }
    if (nextMeeting >= meetings.size()) {
      return false;
    }
    nodes[middle] = meetings.row(nextMeeting++);
    chooseFirstFrom(0);
    started = true;
    return true;
  }

  /** The number of edges on this path. */
  public int length() {
    return choices.length;
  }

  /** A node of this path: 0 is where it starts, and {@link #length} where it ends. */
  public int node(int index) {
    return nodes[index];
  }

  private void chooseFirstFrom(int firstStep) {
    for (int step = firstStep; step < choices.length; step++) {
      int child = nodes[step < middle ? middle - step : step];
      choose(step, parentsAt(step).firstLink(child));
    }
  }

  private void choose(int step, int link) {
    choices[step] = link;
    nodes[step < middle ? middle - step - 1 : step + 1] = parentsAt(step).parent(link);
  }

  private Parents parentsAt(int step) {
    return step < middle ? towardsSource : towardsTarget;
  }
}
