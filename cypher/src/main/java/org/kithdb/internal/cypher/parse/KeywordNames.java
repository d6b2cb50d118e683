package org.kithdb.internal.cypher.parse;

import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.CONCAT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.FINISH;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.INSERT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.NODETACH;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.OFFSET;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.AND;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.AS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.ASC;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.ASCENDING;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.AT_LEAST;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.AT_MOST;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.BY;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.CALL;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.CARET;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.CASE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.COLON;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.COMMA;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.CONTAINS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.CREATE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DELETE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DESC;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DESCENDING;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DETACH;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DISTINCT;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DOT;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.DOTS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.ELSE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.END;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.ENDS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.EQUAL;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.FALSE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.FOREACH;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.GREATER;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.IN;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.IS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.LBRACE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.LBRACKET;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.LESS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.LIMIT;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.LPAREN;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.MATCH;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.MATCHES;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.MERGE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.MINUS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.NOT;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.NOT_EQUAL;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.NULL;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.ON;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.OPTIONAL;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.OR;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.ORDER;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.PERCENT;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.PIPE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.PLUS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.PLUS_EQUAL;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.RBRACE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.RBRACKET;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.REMOVE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.RETURN;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.RPAREN;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.SEMICOLON;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.SET;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.SKIP_;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.SLASH;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.STAR;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.STARTS;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.THEN;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.TRUE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.UNION;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.UNWIND;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.WHEN;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.WHERE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.WITH;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.WORD;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.XOR;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.YIELD;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.kithdb.internal.cypher.parse.grammar.CypherParser;

/**
 * Lets a variable be named like a keyword, as in {@code MATCH (case:Case) RETURN case.id}. Once a
 * statement has declared such a name, it becomes a plain word wherever an operand must stand. The
 * grammar would need unbounded lookahead to tell.
 */
final class KeywordNames {
  private static final IntervalSet VARIABLES =
      CypherParser._ATN.nextTokens(CypherParser._ATN.ruleToStartState[CypherParser.RULE_variable]);

  private static final IntervalSet BEFORE_OPERAND =
      new IntervalSet(
          LPAREN,
          LBRACKET,
          COMMA,
          COLON,
          PIPE,
          DOTS,
          PLUS,
          MINUS,
          STAR,
          SLASH,
          PERCENT,
          CARET,
          EQUAL,
          NOT_EQUAL,
          LESS,
          AT_MOST,
          GREATER,
          AT_LEAST,
          MATCHES,
          PLUS_EQUAL,
          AND,
          OR,
          XOR,
          NOT,
          IN,
          CONTAINS,
          CASE,
          WHEN,
          THEN,
          ELSE,
          WHERE,
          WITH,
          RETURN,
          DISTINCT,
          UNWIND,
          SET,
          REMOVE,
          DELETE,
          BY,
          SKIP_,
          OFFSET,
          LIMIT,
          CONCAT);

  /** Those that can follow an operand, and are no reserved word's own operand. */
  private static final IntervalSet AFTER_OPERAND =
      new IntervalSet(
          Token.EOF,
          SEMICOLON,
          RPAREN,
          RBRACKET,
          RBRACE,
          COMMA,
          COLON,
          PIPE,
          DOT,
          DOTS,
          STAR,
          SLASH,
          PERCENT,
          CARET,
          EQUAL,
          NOT_EQUAL,
          LESS,
          AT_MOST,
          GREATER,
          AT_LEAST,
          MATCHES,
          PLUS_EQUAL,
          AND,
          OR,
          XOR,
          IN,
          IS,
          CONTAINS,
          STARTS,
          ENDS,
          AS,
          WHEN,
          THEN,
          ELSE,
          END,
          WHERE,
          ORDER,
          SKIP_,
          LIMIT,
          ASC,
          ASCENDING,
          DESC,
          DESCENDING,
          MATCH,
          OPTIONAL,
          UNWIND,
          WITH,
          RETURN,
          CALL,
          CREATE,
          MERGE,
          SET,
          REMOVE,
          DETACH,
          DELETE,
          FOREACH,
          UNION,
          ON,
          OFFSET,
          CONCAT,
          FINISH,
          INSERT,
          NODETACH);

  /** Those that can both follow an operand and start one. */
  private static final IntervalSet AROUND_OPERAND = new IntervalSet(PLUS, MINUS, LBRACKET, LBRACE);

  private final List<CommonToken> tokens;
  private final int[] closers;
  private final Set<String> declared = new HashSet<>();

  private KeywordNames(List<CommonToken> tokens, int[] closers) {
    this.tokens = tokens;
    this.closers = closers;
  }

  /** {@code closers} holds the place of each opening bracket's partner. */
  static void classify(List<CommonToken> tokens, int[] closers) {
    var names = new KeywordNames(tokens, closers);
    for (int at = 1; at < tokens.size(); at++) {
      CommonToken token = tokens.get(at);
      if (Tokens.isKeyword(token.getType())
          && !VARIABLES.contains(token.getType())
          && names.isName(at)) {
        token.setType(WORD);
      }
    }
  }

  private boolean isName(int at) {
    // Any word may be a key.
    if (type(at - 1) == DOT) {
      return true;
    }
    if (type(at) == NULL || type(at) == TRUE || type(at) == FALSE) {
      return type(at - 1) == AS;
    }
    String text = tokens.get(at).getText();
    if (declares(at)) {
      declared.add(text);
      return true;
    }
    return declared.contains(text) && isOperand(at);
  }

  private boolean declares(int at) {
    int next = type(at + 1);
    return switch (type(at - 1)) {
      case AS, YIELD -> true;
      case MATCH, CREATE, MERGE -> next == EQUAL;
      case COMMA -> next == EQUAL || next == IN;
      case LPAREN, LBRACKET ->
          switch (next) {
            case COLON, RPAREN, RBRACKET, EQUAL, STAR -> true;
            case IN, WHERE -> !isPrefix(at);
            case IS -> !isPrefix(at) && type(at) != WHERE;
            case LBRACE ->
                !isPrefix(at)
                    && (type(closers[at + 1] + 1) == RPAREN
                        || type(closers[at + 1] + 1) == RBRACKET);
            default -> false;
          };
      default -> false;
    };
  }

  private boolean isOperand(int at) {
    int before = type(at - 1);
    int next = type(at + 1);
    if (before == LBRACE) {
      return next == COMMA || next == RBRACE;
    }
    boolean afterAllColumns =
        before == STAR
            && (type(at - 2) == WITH || type(at - 2) == RETURN || type(at - 2) == DISTINCT);
    boolean opensCase =
        (type(at) == WHEN && before == CASE)
            || (type(at) == CASE && next == WHEN && before != CASE);
    return BEFORE_OPERAND.contains(before)
        && !afterAllColumns
        && !opensCase
        && (AFTER_OPERAND.contains(next) || (AROUND_OPERAND.contains(next) && !isPrefix(at)));
  }

  /** Whether it is a keyword that stands where an operand may, and takes one. */
  private boolean isPrefix(int at) {
    return type(at) == NOT || type(at) == DISTINCT;
  }

  private int type(int at) {
    return at < 0 || at >= tokens.size() ? Token.EOF : tokens.get(at).getType();
  }
}
