package org.kithdb.internal.cypher.update;

import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** Gives each match of a pattern, or creates it. A row sees what those before it created. */
final class Merging implements Stage {
  private final Stage match;
  private final int[] slots;
  private final Creation creation;
  private final Editing onCreate;
  private final Editing onMatch;

  Merging(Step.Merge step, Compiler compiler) {
    List<Variable> found = step.match().defines();
    match = compiler.steps(List.of(step.match()), Set.copyOf(found), false);
    slots = found.stream().mapToInt(Variable::slot).toArray();
    creation = new Creation(step.create(), true, compiler);
    onCreate = new Editing(step.onCreate(), compiler);
    onMatch = new Editing(step.onMatch(), compiler);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    // All are found before any is edited, since an edit could change what matches.
    var matches = new HeldIds(frame.budget);
    Sink search =
        match.open(
            frame,
            Sink.last(
                () -> {
                  for (int slot : slots) {
                    matches.add(frame.ids[slot]);
                  }
                  return true;
                }));
    return Sink.streaming(
        next,
        () -> {
          frame.settleDeletions();
          matches.clear();
          search.accept();
          search.finish();
          if (matches.size() == 0) {
            creation.run(frame);
            onCreate.run(frame);
            return next.accept();
          }
          boolean wanted = true;
          for (int at = 0; at < matches.size(); ) {
            for (int slot : slots) {
              frame.ids[slot] = matches.get(at++);
            }
            onMatch.run(frame);
            wanted = wanted && next.accept();
          }
          return wanted;
        });
  }
}
