package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.spill.Reservation;

/**
 * Aggregation, and DISTINCT, which passes each group's first row on at once. Groups come in the
 * order of their first rows. Once the hash table has no more room, the rows that would make it grow
 * go to a {@link GroupOverflow}.
 */
final class Grouping implements Stage {
  private final List<Variable> keys;
  private final RowMaterializer materializer;
  private final Aggregations aggregations;

  Grouping(Step.Aggregate step, Compiler compiler) {
    keys = step.keys();
    materializer = new RowMaterializer(keys);
    aggregations = new Aggregations(step, compiler);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return keys.isEmpty() && aggregations.width() > 0
        ? new OneGroup(frame, next)
        : new ManyGroups(frame, next);
  }

  /** With no keys there is one group, even of no rows. */
  private final class OneGroup implements Sink {
    private final Frame frame;
    private final Sink next;
    private final List<Aggregator> running = new ArrayList<>(aggregations.width());
    private long held;

    OneGroup(Frame frame, Sink next) {
      this.frame = frame;
      this.next = next;
    }

    @Override
    public boolean accept() {
      start();
      long bytes = aggregations.add(running, 0, frame);
      if (bytes != 0) {
        frame.budget.hold(bytes);
        held += bytes;
      }
      return true;
    }

    private void start() {
      if (running.isEmpty()) {
        aggregations.start(running);
        aggregations.allowSpilling(running, 0, frame);
      }
    }

    @Override
    public void finish() {
      start();
      aggregations.finish(running, 0, frame);
      running.clear();
      next.accept();
      frame.budget.release(held);
      held = 0;
      next.finish();
    }
  }

  private final class ManyGroups implements Sink {
    private final Frame frame;
    private final Sink next;
    private final Groups groups;
    private final Reservation memory;
    private final boolean isDistinct = aggregations.width() == 0;

    /** Those of group 0, then those of group 1. */
    private final ArrayList<Aggregator> running = new ArrayList<>();

    private @Nullable GroupOverflow overflow;

    ManyGroups(Frame frame, Sink next) {
      this.frame = frame;
      this.next = next;
      groups = Groups.by(keys, materializer, frame);
      memory = new Reservation(frame.budget);
    }

    @Override
    public boolean accept() {
      int group = groups.find();
      if (group == Groups.ABSENT) {
        if (overflow != null
            || !memory.tryHoldWithMargin(groups.bytesToAdd() + aggregations.bytes)) {
          overflow().add(group);
          return true;
        }
        group = groups.add();
        if (isDistinct) {
          return next.accept();
        }
        aggregations.start(running);
      } else if (isDistinct) {
        return true;
      } else if (overflow != null && aggregations.grow) {
        overflow.add(group);
        return true;
      }
      long bytes = aggregations.add(running, group, frame);
      if (bytes != 0 && (overflow != null || !memory.tryHoldWithMargin(bytes))) {
        overflow();
        memory.hold(bytes);
      }
      return true;
    }

    private GroupOverflow overflow() {
      if (overflow == null) {
        memory.releaseMargin();
        overflow = new GroupOverflow(keys, aggregations, frame, groups, running, memory);
      }
      return overflow;
    }

    @Override
    public void finish() {
      if (overflow == null) {
        giveGroups();
        groups.clear();
        running.clear();
        memory.releaseAll();
      } else {
        overflow.finish(next);
        overflow = null;
      }
      next.finish();
    }

    private void giveGroups() {
      boolean wanted = !isDistinct;
      for (int group = 0; wanted && group < groups.size(); group++) {
        frame.budget.tick();
        groups.restore(group);
        aggregations.finish(running, group, frame);
        wanted = next.accept();
      }
    }
  }
}
