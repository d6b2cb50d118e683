package org.kithdb.internal.cypher.expression;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.query.QueryException;

/** Runs steps from the current row, and makes one value of their rows. */
final class Subquery implements Evaluator {
  private final Expr.Subquery.Kind kind;
  private final Evaluator projection;
  private final Local<Run> run;

  Subquery(Expr.Subquery subquery, Expressions expressions) {
    kind = subquery.kind();
    Expr projected = Objects.requireNonNullElse(subquery.projection(), new Expr.Literal(null));
    Stage steps =
        expressions.compiler.steps(
            subquery.steps(), projected.reads(), kind == Expr.Subquery.Kind.EXISTS);
    projection = expressions.of(projected);
    run = expressions.compiler.local(frame -> new Run(steps, frame));
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    return frame.local(run).evaluate();
  }

  /** The steps, opened once for a run of the statement, and the end of their pipeline. */
  private final class Run implements Sink {
    private final Frame frame;
    private final Stage steps;
    private Sink start;
    private long rows;
    private @Nullable Object first;
    private @Nullable ListBuilder list;

    Run(Stage steps, Frame frame) {
      this.frame = frame;
      this.steps = steps;
      start = steps.open(frame, this);
    }

    @Nullable Object evaluate() {
      rows = 0;
      first = null;
      list = kind == Expr.Subquery.Kind.COLLECT ? new ListBuilder(frame.budget, 0) : null;
      try {
        start.accept();
        start.finish();
      } catch (QueryException e) {
        // The statement may outlive the error, and the steps still hold this evaluation's rows.
        start = steps.open(frame, this);
        throw e;
      }
      return switch (kind) {
        case EXISTS -> rows > 0;
        case COLLECT -> Objects.requireNonNull(list).build();
        case COUNT, FIRST -> first;
      };
    }

    @Override
    public boolean accept() {
      rows++;
      if (list != null) {
        list.add(projection.eval(frame));
      } else if (kind != Expr.Subquery.Kind.EXISTS && rows == 1) {
        first = projection.eval(frame);
      }
      return list != null;
    }

    @Override
    public void finish() {}
  }
}
