package org.kithdb.internal.cypher.expression;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.routine.TickingRegex;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.query.QueryException;

/** {@code text =~ pattern}, in Java's dialect. It is null unless both are strings. */
final class RegexMatch implements Logic.Condition {
  private static final class Recent {
    @Nullable TickingRegex compiled;
  }

  private final Evaluator text;
  private final Evaluator pattern;
  private final ExpressionLocation location;
  private final Local<Recent> recent;

  RegexMatch(Expr.Binary match, Expressions expressions) {
    text = expressions.of(match.left());
    pattern = expressions.of(match.right());
    location = expressions.location(match.right());
    recent = expressions.compiler.local(_ -> new Recent());
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    if (!(text.eval(frame) instanceof String subject
        && pattern.eval(frame) instanceof String regex)) {
      return null;
    }
    Recent last = frame.local(recent);
    try {
      if (last.compiled == null || !last.compiled.regex.equals(regex)) {
        last.compiled = new TickingRegex("=~", regex, frame.budget);
      }
    } catch (QueryException e) {
      throw location.locate(e);
    }
    return last.compiled.matches(subject);
  }
}
