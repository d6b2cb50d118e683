package org.kithdb.internal.cypher.parse;

import static org.kithdb.internal.cypher.parse.grammar.CypherParser.*;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.BODY_PIPE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.CONCAT;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.RULE_branch;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.kithdb.internal.binding.Suggestion;

/** The tokens that could have come next, put in plain words. */
final class Expectation {
  private record Group(String words, IntervalSet tokens) {}

  /** Those that include others come first. */
  private static final List<Group> GROUPS =
      List.of(
          new Group("an expression", first(RULE_expression)),
          new Group("a name", first(RULE_name)),
          new Group("a name", first(RULE_variable)),
          new Group(
              "an operator",
              new IntervalSet(
                  DOT, LBRACKET, COLON, CARET, STAR, SLASH, PERCENT, PLUS, MINUS, CONCAT, IN,
                  CONTAINS, MATCHES, STARTS, ENDS, IS, EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER,
                  AT_LEAST, AND, XOR, OR)),
          new Group("a relationship", first(RULE_edge)),
          new Group("a clause such as MATCH or RETURN", first(RULE_branch)),
          new Group("a whole number", new IntervalSet(INTEGER)));

  private final IntervalSet expected;

  Expectation(IntervalSet expected) {
    this.expected = expected;
  }

  private static IntervalSet first(int rule) {
    return _ATN.nextTokens(_ATN.ruleToStartState[rule]);
  }

  String inWords() {
    List<String> words = new ArrayList<>();
    IntervalSet rest = expected;
    for (Group group : GROUPS) {
      if (group.tokens().subtract(rest).isNil()) {
        words.add(group.words());
        rest = rest.subtract(group.tokens());
      }
    }
    for (int type : rest.toList()) {
      if (Tokens.isKeyword(type)) {
        words.add(Tokens.spelling(type));
      } else if (type == BODY_PIPE) {
        words.add("'|'");
      } else if (type != SEMICOLON && VOCABULARY.getLiteralName(type) != null) {
        words.add(VOCABULARY.getLiteralName(type));
      }
    }
    if (rest.contains(Token.EOF)) {
      words.add("the end of the statement");
    }
    words = new ArrayList<>(new LinkedHashSet<>(words));
    String last = words.isEmpty() ? "something else" : words.removeLast();
    return words.isEmpty() ? last : String.join(", ", words) + " or " + last;
  }

  /** A sentence with its leading space, or nothing. */
  String advice(Token found) {
    if (found.getText().equals("!")) {
      return " Write <> for \"not equal\", and NOT for \"not\".";
    }
    if (found.getText().equalsIgnoreCase("GROUP")) {
      return " Cypher has no GROUP BY: it groups by the columns that are not aggregates.";
    }
    if (expected.contains(WORD)) {
      return Tokens.isKeyword(found.getType())
          ? " To use a keyword as a name, put it in backticks."
          : "";
    }
    return found.getType() != WORD
        ? ""
        : Suggestion.of(
            found.getText(),
            expected.toList().stream().filter(Tokens::isKeyword).map(Tokens::spelling).toList());
  }
}
