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
          new Feature(
              "USE GRAPH \\. \\w+ @ \\( ", "composite databases", "A database holds one graph."),
          new Feature(
              "^(CREATE|DROP) CONSTRAINT .*EXISTS @ \\(",
              "exists() in a constraint",
              "Write IS NOT NULL."),
          new Feature(
              "^(@ (GRANT|DENY|REVOKE|ALTER|RENAME|ENABLE|(START|STOP) DATABASE)|(CREATE|DROP) (@ )?(OR REPLACE|COMPOSITE|DATABASE|USER|ROLE|ALIAS)) ",
              "administration commands",
              ""),
          new Feature(
              "CREATE LOOKUP @ INDEX ",
              "lookup indexes",
              "It finds nodes by label, and relationships by type, without one."),
          new Feature("^@ START \\w+ = ", "START", "Use MATCH."),
          new Feature("CREATE (@ )?UNIQUE (@ )?\\( ", "CREATE UNIQUE", "Use MERGE."),
          new Feature(
              "[-\\]] - (> )?@ (\\{ [\\d,]|[+*] \\( )",
              "a quantifier in a bare pattern",
              "Put the pattern inside EXISTS { }."),
          new Feature(
              "(FILTER|EXTRACT) \\( \\S+ IN .*@ (WHERE|\\|) ",
              "filter() or extract()",
              "Write [x IN list WHERE ... | ...]."),
          new Feature(
              "[:=] \\{ \\w+ @ \\} ",
              "parameters in braces",
              "Write $name for a parameter, or {key: value} for a map."),
          new Feature(
              "@ (LET|FILTER|NEXT) \\S", "LET, FILTER and NEXT, of Cypher 25", "Use WITH."));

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
