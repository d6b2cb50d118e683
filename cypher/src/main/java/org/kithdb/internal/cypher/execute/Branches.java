package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** The operators that run an inner plan from each row. */
final class Branches {
  private Branches() {}

  /** One inner plan, whose rows go on to the outer one. */
  private static final class Branch implements Sink {
    private final Sink start;
    private final BooleanSupplier onRow;
    boolean found;
    private boolean wanted;

    Branch(Stage plan, Frame frame, BooleanSupplier onRow) {
      this.onRow = onRow;
      start = plan.open(frame, this);
    }

    /** Returns whether the outer plan wants more rows. */
    boolean run() {
      found = false;
      wanted = true;
      start.accept();
      start.finish();
      return wanted;
    }

    @Override
    public boolean accept() {
      found = true;
      wanted = wanted && onRow.getAsBoolean();
      return wanted;
    }

    @Override
    public void finish() {}
  }

  static Stage orNull(Stage body, List<Variable> variables) {
    return (frame, next) -> {
      var branch = new Branch(body, frame, next::accept);
      return Sink.streaming(
          next,
          () -> {
            boolean wanted = branch.run();
            if (branch.found) {
              return wanted;
            }
            variables.forEach(variable -> frame.set(variable, null));
            return next.accept();
          });
    };
  }

  static Stage union(Step.Union union, List<Stage> bodies) {
    return (frame, next) -> {
      List<Branch> branches = new ArrayList<>();
      for (int i = 0; i < bodies.size(); i++) {
        List<Variable> outputs = union.branches().get(i).outputs();
        branches.add(
            new Branch(
                bodies.get(i),
                frame,
                () -> {
                  for (int column = 0; column < outputs.size(); column++) {
                    frame.set(union.results().get(column), frame.get(outputs.get(column)));
                  }
                  return next.accept();
                }));
      }
      return Sink.streaming(
          next,
          () -> {
            // A stream would leave several more frames under each later step.
            for (Branch branch : branches) {
              if (!branch.run()) {
                return false;
              }
            }
            return true;
          });
    };
  }

  static Stage forEach(Stage body) {
    return (frame, next) -> {
      var branch = new Branch(body, frame, () -> true);
      return Sink.streaming(next, () -> branch.run() && next.accept());
    };
  }
}
