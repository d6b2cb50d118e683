package org.kithdb.internal.cypher.parse;

import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.ALL;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.COLLECT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.CONTAINS;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.COUNT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.DOLLAR;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.DOT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.END;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.ENDS;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.FROM;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.LBRACE;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.LBRACKET;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.LPAREN;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.MINUS;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.PLUS;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.STARTS;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.WORD;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.kithdb.internal.cypher.parse.grammar.CypherParser;

/**
 * Marks the keywords inside a function's parentheses, as in {@code trim(BOTH 'x' FROM text)} and
 * {@code count(ALL x)}. Anywhere else they are names, and the grammar would need unbounded
 * lookahead to tell.
 */
final class CallKeywords {
  private static final Set<String> SIDES = Set.of("BOTH", "LEADING", "TRAILING");

  /** What starts an expression, and could not follow a variable. */
  private static final IntervalSet OPERANDS =
      CypherParser._ATN
          .nextTokens(CypherParser._ATN.ruleToStartState[CypherParser.RULE_expression])
          .subtract(new IntervalSet(PLUS, MINUS, LBRACKET, LBRACE, CONTAINS, STARTS, ENDS, END));

  private CallKeywords() {}

  /** {@code closers} holds the place of each opening bracket's partner. */
  static void classify(List<CommonToken> tokens, int[] closers) {
    for (int at = 1; at + 2 < tokens.size(); at++) {
      int function = tokens.get(at).getType();
      if ((function != WORD && function != COUNT && function != COLLECT)
          || tokens.get(at + 1).getType() != LPAREN) {
        continue;
      }
      CommonToken first = tokens.get(at + 2);
      if (tokens.get(at).getText().equalsIgnoreCase("trim") && markFrom(tokens, closers, at + 1)) {
        tokens.get(at).setType(CypherParser.TRIM);
        if (SIDES.contains(first.getText().toUpperCase(Locale.ROOT))) {
          first.setType(CypherParser.TRIM_SIDE);
        }
      } else if (first.getType() == ALL) {
        // Before a parenthesis it is the quantifier all().
        int next = tokens.get(at + 3).getType();
        if (next != LPAREN && OPERANDS.contains(next)) {
          first.setType(CypherParser.ALL_ROWS);
        }
      }
    }
  }

  private static boolean markFrom(List<CommonToken> tokens, int[] closers, int opener) {
    for (int at = opener + 1; at + 1 < closers[opener]; at = Math.max(at, closers[at]) + 1) {
      int before = tokens.get(at - 1).getType();
      if (tokens.get(at).getType() == FROM
          && before != DOT
          && before != DOLLAR
          && OPERANDS.contains(tokens.get(at + 1).getType())) {
        tokens.get(at).setType(CypherParser.TRIM_FROM);
        return true;
      }
    }
    return false;
  }
}
