package org.kithdb.internal.cypher.parse;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;

/**
 * Names the feature of another Cypher that a parse failed on. Each is known by the tokens around
 * the failure, written in upper case with a space after each, and with {@code @} at the failure. A
 * {@code ^} is the start of the statement.
 */
final class Unsupported {
  private static final int TOKENS_EACH_SIDE = 24;
  private static final int LONGEST_WORD = 40;

  private record Feature(Pattern sign, String name, String advice) {
    Feature(String sign, String name, String advice) {
      this(Pattern.compile(sign), name, advice);
    }
  }

  private static final List<Feature> FEATURES =
      List.of(
          new Feature(
              "@ USING PERIODIC ", "USING PERIODIC COMMIT", "Use CALL { } IN TRANSACTIONS."),
          new Feature("@ USE ", "USE", "A database holds one graph."),
          new Feature(
              "@ USING (INDEX|SCAN|JOIN|RANGE|TEXT|POINT) ",
              "planner hints (USING)",
              "Leave the hint out."),
          new Feature(
              "^(EXPLAIN |PROFILE )?@ CYPHER ", "query options (CYPHER ...)", "Leave them out."),
          new Feature(
              "CALL @ \\( ", "CALL (...) { }", "Write CALL { WITH ... } to bring variables in."),
          new Feature("OPTIONAL @ CALL ", "OPTIONAL CALL", "Use OPTIONAL MATCH inside CALL { }."),
          new Feature(
              "COLLECT \\{ (\\S+ )?@ ",
              "COLLECT { }",
              "Use a pattern comprehension, or collect() inside CALL { }."),
          new Feature(
              "^(CREATE|DROP) CONSTRAINT .*EXISTS @ \\(",
              "exists() in a constraint",
              "Write IS NOT NULL."),
          new Feature(
              "^(@ (GRANT|DENY|REVOKE|ALTER|RENAME|TERMINATE|ENABLE|(START|STOP) DATABASE)|(CREATE|DROP) (@ )?(OR REPLACE|COMPOSITE|DATABASE|USER|ROLE|ALIAS)) ",
              "administration commands",
              ""),
          new Feature("^@ START \\w+ = ", "START", "Use MATCH."),
          new Feature("CREATE (@ )?UNIQUE (@ )?\\( ", "CREATE UNIQUE", "Use MERGE."),
          new Feature(
              "(MATCH|=|,) (@ )?((ANY|ALL) (@ )?(SHORTEST|\\()|SHORTEST (@ )?\\d+) ",
              "path selectors (SHORTEST, ANY, ALL)",
              "Use shortestPath() or allShortestPaths()."),
          new Feature(
              "[-)>] @ (\\{ [\\d,]|[+*] (\\(|RETURN|WHERE|WITH))|\\) (@ )?\\( @? ?\\( .* - ",
              "quantified path patterns",
              "Use a length, as in -[:KNOWS*1..3]->."),
          new Feature(
              ": \\S+ @ [|&] |: @ [!%(] ",
              "label expressions", "Write n:A:B for both labels, or WHERE n:A OR n:B for either."),
          new Feature(": @ \\$ ", "dynamic labels or types", ""),
          new Feature(
              "[(\\[] \\w+ (: \\S+ )*(\\{ [^}]*\\} )?@ WHERE ",
              "WHERE inside a node or a relationship",
              "Put it after the pattern."),
          new Feature(
              "(FILTER|EXTRACT) \\( \\S+ IN .*@ (WHERE|\\|) ",
              "filter() or extract()",
              "Write [x IN list WHERE ... | ...]."),
          new Feature(
              "IS (NOT )?@ (: :|TYPED|(NF\\w+ )?NORMALIZED) |: @ : ",
              "type or normalization predicates",
              ""),
          new Feature(
              "(SET|REMOVE|,) \\w+ @ \\[ ",
              "dynamic property keys in SET or REMOVE",
              "Use SET n += map."),
          new Feature(
              "WHEN (@ ([<>=]|IS |STARTS |ENDS )|IS @ |(STARTS|ENDS) @ |(- )?\\S+ @ , )",
              "comparisons or several values after WHEN",
              "Write CASE WHEN x > 1 OR x IN [...] THEN ... END."),
          new Feature(
              "TRIM \\( ((BOTH|LEADING|TRAILING) @ |\\S+ @ FROM )",
              "trim(... FROM ...)",
              "Write btrim(text, characters), lTrim() or rTrim()."),
          new Feature(
              "[(\\[] (\\w+ @ IS|IS @) \\w+ ", "IS before a label or a type", "Write a colon."),
          new Feature(
              "\\b(MATCH|UNWIND|YIELD) ((?!RETURN |WITH )\\S+ )*@ (ORDER BY|SKIP|LIMIT) ",
              "ORDER BY, SKIP or LIMIT as a clause of its own",
              "Put WITH * before it."),
          new Feature(
              "[:=] \\{ \\w+ @ \\} ",
              "parameters in braces",
              "Write $name for a parameter, or {key: value} for a map."),
          new Feature("@ \\| \\| ", "the operator ||", "Use +."),
          new Feature(
              "@ (FINISH |(INSERT|NODETACH|OFFSET|LET|FILTER|NEXT) \\S)",
              "the GQL keywords FINISH, INSERT, NODETACH, OFFSET, LET, FILTER and NEXT",
              ""));

  private Unsupported() {}

  /** The refusal, if the tokens around a failure show a known feature. */
  static @Nullable String at(List<CommonToken> tokens, int failure) {
    int from = Math.max(0, failure - TOKENS_EACH_SIDE);
    int to = Math.min(tokens.size(), failure + TOKENS_EACH_SIDE);
    String around =
        (from == 0 ? "" : "... ")
            + spell(tokens.subList(from, failure))
            + "@ "
            + spell(tokens.subList(failure, to));
    for (Feature feature : FEATURES) {
      if (feature.sign().matcher(around).find()) {
        return "Kith does not support %s. %s".formatted(feature.name(), feature.advice()).strip();
      }
    }
    return null;
  }

  private static String spell(List<CommonToken> tokens) {
    return tokens.stream().map(token -> spell(token) + " ").collect(joining());
  }

  private static String spell(Token token) {
    String text = token.getText();
    boolean opaque =
        token.getType() == CypherLexer.STRING
            || token.getType() == CypherLexer.QUOTED_WORD
            || text.length() > LONGEST_WORD
            || text.equals("@");
    return opaque ? "_" : text.toUpperCase(Locale.ROOT);
  }
}
