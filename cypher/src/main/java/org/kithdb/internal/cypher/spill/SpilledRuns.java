package org.kithdb.internal.cypher.spill;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.SpillFile;

/**
 * The runs of one sort, in one file, and their merge. Of equal rows, the earlier run's is first.
 */
final class SpilledRuns {
  private static final int MOST_RUNS_AT_ONCE = 512;
  private static final int READER_BYTES = 192;

  /** The merge takes one. The rest is for the operators that its rows go on to. */
  private static final int SHARES_IN_LIMIT = 4;

  private final SavedRow shape;
  private final SortColumn[] order;
  private final SharedValues shared;
  private final Budget budget;
  private SpillFile file;
  private List<Run> runs = new ArrayList<>();

  SpilledRuns(SavedRow shape, SortColumn[] order, SharedValues shared, Budget budget) {
    this.shape = shape;
    this.order = order;
    this.shared = shared;
    this.budget = budget;
    file = SpillFile.create(budget);
  }

  RunWriter startRun() {
    return new RunWriter(file, shared, budget);
  }

  void add(Run run) {
    if (order.length == 0 && !runs.isEmpty()) {
      // With no keys, a run goes on where the last one ended.
      runs.set(0, runs.getFirst().followedBy(run));
    } else if (run.rows() > 0) {
      runs.add(run);
    }
  }

  /** Gives the rows in order, for as long as they are wanted, and removes the file. */
  void drain(Predicate<SavedRow> consumer) {
    var readers = new Reservation(budget);
    int fanIn = reserveReaders(readers);
    while (runs.size() > fanIn) {
      mergeInGroups(fanIn);
    }
    merge(runs, consumer);
    file.close();
    readers.freeAll();
  }

  /** Returns how many runs there is room to read at once. */
  private int reserveReaders(Reservation readers) {
    List<Long> widestFirst =
        runs.stream().map(Run::widestRow).sorted(Comparator.reverseOrder()).toList();
    int count = 0;
    for (; count < Math.min(MOST_RUNS_AT_ONCE, runs.size()); count++) {
      long bytes = READER_BYTES + Run.bufferBytes(budget) + widestFirst.get(count);
      if (count < 2) {
        readers.hold(bytes);
      } else if (readers.held() + bytes > budget.limit() / SHARES_IN_LIMIT
          || !readers.tryHold(bytes)) {
        break;
      }
    }
    return count;
  }

  private void mergeInGroups(int fanIn) {
    SpillFile merged = SpillFile.create(budget);
    List<Run> longer = new ArrayList<>();
    for (int from = 0; from < runs.size(); from += fanIn) {
      var writer = new RunWriter(merged, shared, budget);
      List<Run> group = runs.subList(from, Math.min(from + fanIn, runs.size()));
      merge(
          group,
          row -> {
            writer.write(row);
            return true;
          });
      longer.add(writer.finish(group.stream().mapToLong(Run::widestRow).max().orElseThrow()));
    }
    file.close();
    file = merged;
    runs = longer;
  }

  private void merge(List<Run> group, Predicate<SavedRow> consumer) {
    var readers = new RunReader[group.size()];
    for (int i = 0; i < readers.length; i++) {
      readers[i] = new RunReader(file, group.get(i), shape.ofSameShape(), shared, budget);
      readers[i].next();
    }
    var heap =
        new IntHeap(readers.length) {
          @Override
          boolean outranks(int left, int right) {
            int sign = SortColumn.compare(order, readers[left].row, readers[right].row);
            return sign < 0 || (sign == 0 && left < right);
          }
        };
    heap.build();
    while (!heap.isEmpty() && consumer.test(readers[heap.top()].row)) {
      budget.tick();
      if (readers[heap.top()].next()) {
        heap.updateTop();
      } else {
        heap.removeTop();
      }
    }
  }
}
