package org.kithdb.cypher.expression;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.ast.Expr;
import org.kithdb.cypher.runtime.Budget;
import org.kithdb.cypher.runtime.Evaluator;
import org.kithdb.cypher.runtime.Frame;
import org.kithdb.cypher.runtime.Local;
import org.kithdb.cypher.value.Errors;
import org.kithdb.error.LimitException;
import org.kithdb.query.QueryException;

/** {@code text =~ pattern}, in Java's dialect. It is null unless both are strings. */
final class RegexMatch implements Logic.Condition {
  /** Compiling a pattern cannot be cancelled, and can take the square of its length. */
  private static final int LONGEST_PATTERN = 32_768;

  private static final class Recent {
    @Nullable Matcher matcher;
  }

  private final Evaluator text;
  private final Evaluator pattern;
  private final Place place;
  private final Local<Recent> recent;

  RegexMatch(Expr.Binary match, Expressions expressions) {
    text = expressions.of(match.left());
    pattern = expressions.of(match.right());
    place = expressions.place(match.right());
    recent = expressions.compiler.local(_ -> new Recent());
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    if (!(text.eval(frame) instanceof String subject
        && pattern.eval(frame) instanceof String regex)) {
      return null;
    }
    Recent last = frame.local(recent);
    if (last.matcher == null || !last.matcher.pattern().pattern().equals(regex)) {
      last.matcher = compile(regex).matcher("");
    }
    try {
      return last.matcher.reset(new Ticking(subject, frame.budget)).matches();
    } catch (StackOverflowError _) {
      throw new LimitException(
          "The regular expression repeats a group too often for a string of %,d characters. Use a character class, such as [ab]* for (a|b)*."
              .formatted(subject.length()));
    }
  }

  private Pattern compile(String regex) {
    if (regex.length() > LONGEST_PATTERN) {
      throw new LimitException(
          "A regular expression can have at most %,d characters.".formatted(LONGEST_PATTERN));
    }
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw place.locate(
          new QueryException(
              QueryException.Kind.ARGUMENT,
              "InvalidArgumentValue",
              "=~ needs a regular expression, but was given %s: %s."
                  .formatted(Errors.describe(regex), e.getDescription())));
    }
  }

  /** Lets a cancellation end a match that backtracks. */
  private record Ticking(String text, Budget budget) implements CharSequence {
    @Override
    public char charAt(int index) {
      budget.tick();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
