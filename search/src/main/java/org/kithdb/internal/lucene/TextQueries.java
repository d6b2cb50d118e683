package org.kithdb.internal.lucene;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.IndexSearcher;
import java.util.List;
import org.apache.lucene.queryparser.classic.MultiFieldQueryParser;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.apache.lucene.queryparser.classic.ParseException;
import org.kithdb.internal.value.Values;

/** Parses search texts, in Lucene's classic syntax. */
final class TextQueries {
  private static final int LONGEST_TEXT = 100_000;
  private static final int DEEPEST_NESTING = 32;

  private TextQueries() {}

  static Query parse(String text, List<String> properties, Analyzer analyzer) {
    if (text.isBlank()) {
      throw refusal(text, "it is empty. Give it a word to look for");
    }
    if (text.length() > LONGEST_TEXT) {
      throw refusal(text, "it has more than %,d characters. Shorten it".formatted(LONGEST_TEXT));
    }
    var parser = new MultiFieldQueryParser(properties.toArray(String[]::new), analyzer);
    parser.setAllowLeadingWildcard(true);
    Query query;
    try {
      query = parser.parse(text);
    } catch (ParseException e) {
      throw e.getCause() instanceof IndexSearcher.TooManyClauses
          ? tooManyTerms(text)
          : refusal(text, reason(e) + ". To look for one of + - & | ! ( ) { } [ ] ^ \" ~ * ? : \\ /, put a backslash before it");
    } catch (IllegalArgumentException | TooComplexToDeterminizeException e) {
      throw refusal(text, "Lucene cannot use a part of it (%s). Simplify it".formatted(Values.quote(e.getMessage())));
    } catch (StackOverflowError _) {
      // Lucene's parsers of groups and of regular expressions have no limit of their own.
      throw tooDeep(text);
    }
    query.visit(new Nesting(text, 0));
    return query;
  }

  static IllegalArgumentException tooManyTerms(String text) {
    return refusal(
        text,
        "it has more than %,d terms, counted once for each property. Shorten it".formatted(IndexSearcher.getMaxClauseCount()));
  }

  static IllegalArgumentException refusal(String text, String reason) {
    return new IllegalArgumentException("Cannot search for %s: %s.".formatted(Values.quote(text), reason));
  }

  private static IllegalArgumentException tooDeep(String text) {
    return refusal(text, "its groups nest more than %d deep. Use fewer parentheses".formatted(DEEPEST_NESTING));
  }

  private static String reason(ParseException failure) {
    if (failure.getCause() instanceof ParseException cause) {
      if (cause.currentToken == null) {
        return Values.quote(cause.getMessage());
      }
      String unexpected = cause.currentToken.next.image;
      return unexpected.isEmpty()
          ? "it ends too early"
          : "%s is unexpected at character %d".formatted(Values.quote(unexpected), cause.currentToken.next.beginColumn + 1);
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
      // A BooleanQuery asks twice for each of its levels.
      if (depth > 2 * DEEPEST_NESTING) {
        throw tooDeep(text);
      }
      return new Nesting(text, depth + 1);
    }
  }
}
