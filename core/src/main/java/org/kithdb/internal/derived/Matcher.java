package org.kithdb.internal.derived;

import static org.kithdb.ReadTx.NONE;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.derived.CompiledPattern.Step;
import org.kithdb.internal.derived.CompiledPattern.Test;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.store.Version;

/**
 * Finds a pattern's matches by backtracking, outwards from one node or edge. It always takes next
 * the step with the fewest edges to try, so a change beside a hub is matched from its small side.
 */
final class Matcher {
  private final CompiledPattern pattern;
  private final Step[] steps;
  private final Test[] tests;
  private final Version reader;
  private final long version;
  private final Consumer<int[]> sink;
  private final int[] match;
  private final long allSlots;
  private final int firstEdgeSlot;

  /** Two for each step, one for each direction. */
  private final @Nullable ListCursor[] cursors;

  private int origin;
  private long slotsWithoutOrigin;

  Matcher(CompiledPattern pattern, long version, Consumer<int[]> sink) {
    this.pattern = pattern;
    this.version = version;
    this.sink = sink;
    steps = pattern.steps.toArray(Step[]::new);
    tests = pattern.tests.toArray(Test[]::new);
    reader = new Version(version);
    match = new int[pattern.tables.size()];
    allSlots = (1L << match.length) - 1;
    firstEdgeSlot = match.length - steps.length;
    cursors = new ListCursor[2 * steps.length];
  }

  void findAll() {
    int slot = steps.length == 0 ? 0 : firstEdgeSlot;
    StoredTable table = pattern.tables.get(slot);
    for (int row = 0, limit = table.rowLimit(version); row < limit; row++) {
      if (table.exists(row, version)) {
        findWith(1L << slot, row);
      }
    }
  }

  /** Finds, once each, the matches that have {@code row} in any of {@code slots}. */
  void findWith(long slots, int row) {
    origin = row;
    for (long left = slots; left != 0; left &= left - 1) {
      int slot = Long.numberOfTrailingZeros(left);
      slotsWithoutOrigin = slots & ~left;
      if (slot < firstEdgeSlot) {
        match[slot] = row;
        extend(0, 1L << slot);
      } else {
        startAtEdge(steps[slot - firstEdgeSlot], row);
      }
    }
  }

  private void startAtEdge(Step step, int edge) {
    int source = step.relation().sourceOf(edge, version);
    int target = step.relation().targetOf(edge, version);
    if (step.source() != step.target() || source == target) {
      bind(0, step, edge, source, target);
      if (step.relation().isUndirected() && source != target) {
        bind(0, step, edge, target, source);
      }
    }
  }

  private void bind(long bound, Step step, int edge, int source, int target) {
    match[step.edge()] = edge;
    match[step.source()] = source;
    match[step.target()] = target;
    extend(bound, bound | (1L << step.edge()) | (1L << step.source()) | (1L << step.target()));
  }

  private void extend(long tested, long bound) {
    for (Test test : tests) {
      boolean isDue = (test.slots() & ~bound) == 0 && (test.slots() & ~tested) != 0;
      if (isDue && !test.predicate().test(match, version)) {
        return;
      }
    }
    if (bound == allSlots) {
      emit();
    } else {
      follow(cheapestStep(bound), bound);
    }
  }

  private void emit() {
    for (long left = slotsWithoutOrigin; left != 0; left &= left - 1) {
      if (match[Long.numberOfTrailingZeros(left)] == origin) {
        return;
      }
    }
    sink.accept(match);
  }

  private Step cheapestStep(long bound) {
    int best = -1;
    int open = 0;
    for (int i = 0; i < steps.length; i++) {
      Step step = steps[i];
      if (isOpen(step, bound)) {
        if (has(bound, step.source())
            && (step.relation().isSingle() || has(bound, step.target()))) {
          return step;
        }
        best = i;
        open++;
      }
    }
    if (open > 1) {
      int fewest = Integer.MAX_VALUE;
      for (int i = 0; i < steps.length; i++) {
        int edges = isOpen(steps[i], bound) ? fanOut(steps[i], bound) : Integer.MAX_VALUE;
        if (edges < fewest) {
          fewest = edges;
          best = i;
        }
      }
    }
    return steps[best];
  }

  private static boolean isOpen(Step step, long bound) {
    return !has(bound, step.edge()) && (has(bound, step.source()) || has(bound, step.target()));
  }

  private int fanOut(Step step, long bound) {
    return has(bound, step.source())
        ? step.relation().out().degree(match[step.source()], version)
        : step.relation().in().degree(match[step.target()], version);
  }

  private void follow(Step step, long bound) {
    StoredRelation relation = step.relation();
    int source = has(bound, step.source()) ? match[step.source()] : NONE;
    int target = has(bound, step.target()) ? match[step.target()] : NONE;
    if (source == NONE) {
      ListCursor in = cursor(step, relation.in(), 0);
      for (in.seek(target); in.next(); ) {
        bind(bound, step, in.intField(relation.in().edgeField), in.neighbour(), target);
      }
    } else if (relation.isSingle()) {
      int found = relation.targetOf(source, version);
      if (found != NONE && (target == NONE || target == found)) {
        bind(bound, step, source, source, found);
      }
    } else {
      ListCursor out = cursor(step, relation.out(), 1);
      for (out.seekFrom(source, target);
          out.next() && (target == NONE || out.neighbour() == target); ) {
        bind(bound, step, out.intField(relation.out().edgeField), source, out.neighbour());
      }
    }
  }

  private ListCursor cursor(Step step, StoredAdjacency adjacency, int direction) {
    int i = 2 * (step.edge() - firstEdgeSlot) + direction;
    ListCursor cursor = cursors[i];
    if (cursor == null) {
      cursor = adjacency.cursor(reader);
      cursors[i] = cursor;
    }
    return cursor;
  }

  private static boolean has(long slots, int slot) {
    return ((slots >>> slot) & 1) != 0;
  }
}
