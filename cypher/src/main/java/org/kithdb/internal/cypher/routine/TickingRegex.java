package org.kithdb.internal.cypher.routine;

import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.query.QueryException;

/**
 * A regular expression whose matching ticks, so that a cancellation ends it.
 *
 * <p>A match that backtracks mostly reads characters, and each read ticks. But one such as {@code
 * (|)(|)(|)...} can branch for ever without reading any. So an empty lookahead follows every group
 * and repetition. It always holds, and under transparent bounds it asks for the text's length.
 */
public final class TickingRegex {
  /** Compiling a pattern cannot be cancelled, and can take the square of its length. */
  private static final int LONGEST = 32_768;

  private static final String EMPTY_LOOKAHEAD = "(?=)";
  private static final Set<String> ENDS_OF_CHOICES = Set.of(")", "*", "+", "?", "}");
  private static final Set<String> REPETITIONS = Set.of("*", "+", "?", "{");

  /** A quotation, an escape, the start of a class or of a special group, or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\N\\{[^}]*+}|\\\\c?.|\\[\\^?]?|\\(\\?[a-zA-Z]*+|.");

  public final String regex;
  private final Budget budget;
  private final Matcher matcher;

  /** An error names the {@code user} of the expression, which is an operator or a function. */
  public TickingRegex(String user, String regex, Budget budget) {
    if (regex.length() > LONGEST) {
      throw new LimitException(
          "A regular expression can have at most %,d characters.".formatted(LONGEST));
    }
    this.regex = regex;
    this.budget = budget;
    try {
      // As written first, since a lookahead could complete a pattern that is cut short.
      var _ = Pattern.compile(regex);
      matcher = Pattern.compile(withLookaheads(regex)).matcher("").useTransparentBounds(true);
    } catch (PatternSyntaxException e) {
      throw new QueryException(
          QueryException.Kind.ARGUMENT,
          "InvalidArgumentValue",
          "%s needs a regular expression, but was given %s: %s."
              .formatted(user, Errors.describe(regex), e.getDescription()));
    }
  }

  private static String withLookaheads(String regex) {
    var result = new StringBuilder();
    int openClasses = 0;
    boolean afterChoice = false;
    for (Matcher tokens = TOKEN.matcher(regex); tokens.find(); ) {
      String token = tokens.group();
      if (token.equals("\\Q\\E") || token.equals("\\Q")) {
        continue;
      }
      if (afterChoice && !REPETITIONS.contains(token)) {
        result.append(EMPTY_LOOKAHEAD);
      }
      result.append(token);
      if (token.startsWith("[")) {
        openClasses++;
      } else if (token.equals("]") && openClasses > 0) {
        openClasses--;
      } else if (openClasses == 0 && token.startsWith("(?") && token.contains("x")) {
        throw new QueryException(
            QueryException.Kind.UNSUPPORTED,
            "UnsupportedFeature",
            "The flag x of regular expressions is not supported. Remove it, with the pattern's spaces and comments.");
      }
      afterChoice = openClasses == 0 && ENDS_OF_CHOICES.contains(token);
    }
    return result.toString();
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    return search(text, Matcher::matches);
  }

  /** What a function makes of a matcher at the start of a text. */
  public <T> T search(String text, Function<Matcher, T> function) {
    try {
      return function.apply(matcher.reset(new Text(text, budget)));
    } catch (StackOverflowError _) {
      throw new LimitException(
          "The regular expression repeats a group too often for a string of %,d characters. Use a character class, such as [ab]* for (a|b)*."
              .formatted(text.length()));
    }
  }

  private record Text(String text, Budget budget) implements CharSequence {
    @Override
    public char charAt(int index) {
      budget.tick();
      return text.charAt(index);
    }

    @Override
    public int length() {
      budget.tick();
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
