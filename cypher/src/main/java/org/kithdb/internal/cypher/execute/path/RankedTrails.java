package org.kithdb.internal.cypher.execute.path;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.execute.path.ProductGraph.Arc;
import org.kithdb.internal.cypher.execute.path.ProductGraph.Vertex;
import org.kithdb.internal.cypher.runtime.Budget;

/**
 * Lists the walks to one target of a {@link ProductGraph} that repeat no edge, shortest first, by
 * Lawler's method.
 *
 * <p>A branch stands for the walks that end in a given way. Its shortest is found by A*, backwards,
 * with the vertices' distances as the estimate. The branch's other walks are then split by the
 * place at which they leave that one. A branch is searched only once its bound is the least of all,
 * so the work goes with the number of walks that are taken, and not with the number that there are.
 */
final class RankedTrails {
  private static final int BRANCH_BYTES = 160;

  /** The last part of a walk: from a vertex, by one of the next vertex's arcs, to the target. */
  static final class Suffix {
    final Vertex vertex;
    final int length;
    private final @Nullable Suffix rest;
    private final int index;

    private Suffix(Vertex vertex, int length, @Nullable Suffix rest, int index) {
      this.vertex = vertex;
      this.length = length;
      this.rest = rest;
      this.index = index;
    }

    private Suffix after(int arc) {
      Arc first = vertex.arcs.get(arc);
      return new Suffix(first.from, length + first.edges.length, this, arc);
    }

    /** In the order of travel. */
    List<Arc> arcs() {
      List<Arc> arcs = new ArrayList<>();
      for (Suffix at = this; at.rest != null; at = at.rest) {
        arcs.add(at.rest.vertex.arcs.get(at.index));
      }
      return arcs;
    }
  }

  /**
   * The walks that reach a suffix by one of a range of its vertex's arcs.
   *
   * @param shortest null until it has been searched for
   * @param bound none of them is shorter
   */
  private record Branch(
      Suffix suffix, int from, int to, @Nullable Suffix shortest, int bound, long serial) {}

  /** The newest of equals comes first, which goes deep and so keeps the queues short. */
  private static final Comparator<Branch> BEST_FIRST =
      Comparator.comparingInt(Branch::bound).thenComparingLong(branch -> -branch.serial());

  private final Queue<Branch> branches = new PriorityQueue<>(BEST_FIRST);
  private final Budget budget;
  private int longest;
  private long serial;

  RankedTrails(Vertex target, int longest, Budget budget) {
    this.longest = longest;
    this.budget = budget;
    offer(branches, new Suffix(target, 0, null, 0), 0, target.arcs.size());
  }

  /** Gives up the walks that are longer than this. */
  void limitTo(int length) {
    longest = length;
  }

  /** The next walk, from the origin, or null. */
  @Nullable Suffix next() {
    while (!branches.isEmpty() && branches.element().bound() <= longest) {
      Branch branch = branches.remove();
      Set<Long> used = new HashSet<>();
      branch.suffix().arcs().forEach(arc -> use(arc, used));
      Suffix walk = branch.shortest() != null ? branch.shortest() : search(branch, used);
      if (walk == null) {
        continue;
      }
      if (walk.length > branch.bound()) {
        branches.add(
            new Branch(branch.suffix(), branch.from(), branch.to(), walk, walk.length, serial++));
      } else if (split(branch, walk, used)) {
        return walk;
      }
    }
    return null;
  }

  /** A branch's shortest walk that avoids the suffix's edges. It may repeat others. */
  private @Nullable Suffix search(Branch branch, Set<Long> used) {
    Queue<Branch> open = new PriorityQueue<>(BEST_FIRST);
    Set<Vertex> closed = new HashSet<>();
    offer(open, branch.suffix(), branch.from(), branch.to());
    while (!open.isEmpty()) {
      Branch best = open.remove();
      offer(open, best.suffix(), best.from() + 1, best.to());
      Arc arc = best.suffix().vertex.arcs.get(best.from());
      if (!crosses(arc, used) && closed.add(arc.from)) {
        Suffix longer = best.suffix().after(best.from());
        if (arc.from.arcs.isEmpty()) {
          return longer;
        }
        budget.require((long) BRANCH_BYTES * closed.size());
        offer(open, longer, 0, arc.from.arcs.size());
      }
    }
    return null;
  }

  /** Queues the rest of a branch, and returns whether its shortest walk repeats no edge. */
  @SuppressWarnings("ReferenceEquality")
  private boolean split(Branch branch, Suffix walk, Set<Long> used) {
    List<Suffix> steps = new ArrayList<>();
    for (Suffix at = walk; at != branch.suffix(); at = Objects.requireNonNull(at.rest)) {
      steps.add(at);
    }
    Suffix shared = branch.suffix();
    for (Suffix step : steps.reversed()) {
      boolean isFirst = shared == branch.suffix();
      List<Arc> arcs = shared.vertex.arcs;
      offerUnused(shared, isFirst ? branch.from() : 0, step.index, used);
      offerUnused(shared, step.index + 1, isFirst ? branch.to() : arcs.size(), used);
      if (crosses(arcs.get(step.index), used)) {
        return false;
      }
      use(arcs.get(step.index), used);
      shared = step;
    }
    return true;
  }

  private void offerUnused(Suffix suffix, int from, int to, Set<Long> used) {
    int first = from;
    while (first < to && crosses(suffix.vertex.arcs.get(first), used)) {
      first++;
    }
    offer(branches, suffix, first, to);
  }

  private void offer(Queue<Branch> queue, Suffix suffix, int from, int to) {
    budget.tick();
    if (from < to) {
      int bound = suffix.length + suffix.vertex.arcs.get(from).reach();
      if (bound <= longest) {
        budget.require((long) BRANCH_BYTES * queue.size());
        queue.add(new Branch(suffix, from, to, null, bound, serial++));
      }
    }
  }

  private static boolean crosses(Arc arc, Set<Long> used) {
    for (long edge : arc.edges) {
      if (used.contains(edge)) {
        return true;
      }
    }
    return false;
  }

  private static void use(Arc arc, Set<Long> used) {
    for (long edge : arc.edges) {
      used.add(edge);
    }
  }
}
