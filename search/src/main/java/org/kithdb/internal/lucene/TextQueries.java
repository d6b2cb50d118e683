package org.kithdb.internal.lucene;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.queryparser.classic.MultiFieldQueryParser;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Values;

/** Parses search texts, in Lucene's classic syntax. */
final class TextQueries {
  private static final int LONGEST_TEXT = 100_000;
  private static final int DEEPEST_NESTING = 32;
  private static final int MOST_REPEATED_CHARACTERS = 100_000;
  private static final Pattern REPEAT_COUNT = Pattern.compile("\\{(\\d++)(?:,(\\d++)?)?}");
  private static final String ESCAPING =
      ". To look for one of + - & | ! ( ) { } [ ] ^ \" ~ * ? : \\ /, put a backslash before it";

  private TextQueries() {}

  static Query parse(String text, List<String> properties, Analyzer analyzer) {
    if (text.length() > LONGEST_TEXT) {
      throw refusal(text, "it has more than %,d characters. Shorten it".formatted(LONGEST_TEXT));
    }
    var parser =
        new MultiFieldQueryParser(properties.toArray(String[]::new), analyzer) {
          @Override
          protected Query getRegexpQuery(@Nullable String field, String regex)
              throws ParseException {
            requireFewRepeats(regex);
            return super.getRegexpQuery(field, regex);
          }
        };
    parser.setAllowLeadingWildcard(true);
    Query query;
    try {
      query = parser.parse(text);
    } catch (ParseException e) {
      if (e.getCause() instanceof IndexSearcher.TooManyClauses) {
        throw tooManyTerms(text);
      }
      String reason =
          text.isBlank() ? "it is empty. Give it a word to look for" : reason(e) + ESCAPING;
      throw new IllegalArgumentException(message(text, reason), e);
    } catch (IllegalArgumentException | TooComplexToDeterminizeException e) {
      throw refusal(
          text,
          "Lucene cannot use a part of it (%s). Simplify it"
              .formatted(Values.quote(e.getMessage())));
    } catch (StackOverflowError _) {
      // Lucene's parsers of groups and of regular expressions have no limit of their own.
      throw tooDeep(text);
    }
    query.visit(new Nesting(text, 0));
    return query;
  }

  /** Lucene builds a copy of the automaton for each repeat, with no limit. Repeats may nest. */
  private static void requireFewRepeats(String regex) {
    double copies =
        REPEAT_COUNT
            .matcher(regex)
            .results()
            .mapToDouble(
                bounds -> Double.parseDouble(requireNonNullElse(bounds.group(2), bounds.group(1))))
            .reduce(1, (product, count) -> product * Math.max(1, count));
    if (copies * regex.length() > MOST_REPEATED_CHARACTERS) {
      throw new IllegalArgumentException("a regular expression repeats too often");
    }
  }

  static IllegalArgumentException tooManyTerms(String text) {
    return refusal(
        text,
        "it has more than %,d terms, counted once for each property. Shorten it"
            .formatted(IndexSearcher.getMaxClauseCount()));
  }

  static IllegalArgumentException refusal(String text, String reason) {
    return new IllegalArgumentException(message(text, reason));
  }

  private static String message(String text, String reason) {
    return "Cannot search for %s: %s.".formatted(Values.quote(text), reason);
  }

  private static IllegalArgumentException tooDeep(String text) {
    return refusal(
        text,
        "its groups nest more than %d deep. Use fewer parentheses".formatted(DEEPEST_NESTING));
  }

  private static String reason(ParseException failure) {
    if (failure.getCause() instanceof ParseException cause) {
      if (cause.currentToken == null) {
        return Values.quote(cause.getMessage());
      }
      String unexpected = cause.currentToken.next.image;
      return unexpected.isEmpty()
          ? "it ends too early"
          : "%s is unexpected at character %d"
              .formatted(Values.quote(unexpected), cause.currentToken.next.beginColumn + 1);
    }
    return "a quotation, a regular expression or a range is not closed, or a sign is out of place";
  }

  private static final class Nesting extends QueryVisitor {
    private final String text;
    private final int depth;

    Nesting(String text, int depth) {
      this.text = text;
      this.depth = depth;
    }

    @Override
    public QueryVisitor getSubVisitor(BooleanClause.Occur occur, Query parent) {
      // A BooleanQuery asks twice, and a word is one more of them: a clause for each property.
      if (depth > 2 * (DEEPEST_NESTING + 1)) {
        throw tooDeep(text);
      }
      return new Nesting(text, depth + 1);
    }
  }
}
