package org.kithdb.internal.loader.bulk;

import java.util.concurrent.CompletableFuture;

/**
 * A place in a line of tasks that run side by side, except for one step that they take in order.
 */
public final class Turn {
  private final CompletableFuture<Boolean> before;
  private final CompletableFuture<Boolean> taken = new CompletableFuture<>();

  private Turn(CompletableFuture<Boolean> before) {
    this.before = before;
  }

  /** The start of a line: a turn that has been taken. */
  public static Turn start() {
    var start = new Turn(CompletableFuture.completedFuture(true));
    start.taken.complete(true);
    return start;
  }

  /** The turn after this one. */
  public Turn next() {
    return new Turn(taken);
  }

  /** A task's three steps, each of which gives the next. Only the second waits for its turn. */
  public interface Task {
    /** Does what needs no order, and returns the step that does. */
    Step prepare();
  }

  /** The step that tasks take in order. */
  public interface Step {
    /** Returns the work that is left, which needs no order. */
    Runnable take();
  }

  /** Runs a task, but stops after its first step if an earlier task failed before its last. */
  public void run(Task task) {
    try {
      Step step = task.prepare();
      if (before.join()) {
        Runnable rest = step.take();
        taken.complete(true);
        rest.run();
      }
    } finally {
      taken.complete(false);
    }
  }

  /** Waits until this turn has been taken or given up, and says whether it was taken. */
  boolean await() {
    return taken.join();
  }
}
