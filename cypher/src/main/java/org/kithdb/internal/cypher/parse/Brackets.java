package org.kithdb.internal.cypher.parse;

import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.ANY;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.BANG;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.DOT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.FOREACH;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.IS;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.LIST;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.NOT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.PERCENT;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.REDUCE;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.WHEN;
import static org.kithdb.internal.cypher.parse.grammar.CypherLexer.WHERE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.*;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.BODY_PIPE;
import static org.kithdb.internal.cypher.parse.grammar.CypherParser.STRAY;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Tells {@code (a)-->(b)} from {@code (a) - 1}, and {@code [x IN xs | x]} from {@code [x IN xs,
 * y]}, by giving the opening bracket a type of its own. The parser would have to read to the
 * closing bracket to know, and again for every bracket inside. Here each is paired once, and then
 * skipped. It also tells the {@code |} before the body of a loop from those between labels or
 * types.
 */
final class Brackets {
  private static final int NOWHERE = -1;
  private static final String DASHES =
      "\u00AD\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uFE58\uFE63\uFF0D";
  private static final String LEFT_HEADS = "\u27E8\u3008\uFE64\uFF1C";
  private static final String RIGHT_HEADS = "\u27E9\u3009\uFE65\uFF1E";

  private final List<CommonToken> tokens;
  private final int[] closers;
  private final BitSet holdsComma = new BitSet();
  private final BitSet holdsPipe = new BitSet();

  private Brackets(List<CommonToken> tokens) {
    this.tokens = tokens;
    closers = new int[tokens.size()];
  }

  static void classify(List<CommonToken> tokens) {
    var brackets = new Brackets(tokens);
    brackets.pair();
    KeywordNames.classify(tokens, brackets.closers);
    CallKeywords.classify(tokens, brackets.closers);
    // From left to right, since each test looks only ahead, at types that are still the lexer's.
    for (int at = 0; at < tokens.size(); at++) {
      if (brackets.opensLinkedNode(at)) {
        brackets.normalizeEdge(brackets.afterNode(at));
        tokens.get(at).setType(LINKED_LPAREN);
      } else if (brackets.opensComprehension(at)) {
        tokens.get(at).setType(COMPREHENSION_LBRACKET);
        brackets.markBody(at);
      } else if (brackets.opensLoop(at)) {
        brackets.markBody(at + 1);
      } else if (brackets.type(at) == ANY && brackets.type(at + 1) == LESS) {
        // Whether it begins a type or a comparison, the parser can then tell at once.
        tokens.get(at).setType(LIST);
      }
    }
  }

  private void pair() {
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = 0; at < tokens.size(); at++) {
      int type = type(at);
      if (type == LPAREN || type == LBRACKET || type == LBRACE) {
        open.push(at);
        closers[at] = tokens.size();
      } else if (!open.isEmpty()) {
        switch (type) {
          case RPAREN, RBRACKET, RBRACE -> closers[open.pop()] = at;
          case COMMA -> holdsComma.set(open.element());
          case PIPE -> holdsPipe.set(open.element());
          default -> {}
        }
      }
    }
  }

  private boolean opensLinkedNode(int at) {
    int next = afterEdge(afterNode(at));
    // Without an arrowhead, (a)--(1) is a subtraction.
    return next != NOWHERE && (type(next - 1) == GREATER || afterNode(next) != NOWHERE);
  }

  /** Typographic dashes and arrowheads may draw an edge, but are no operators. */
  private void normalizeEdge(int start) {
    for (int at = start, end = afterEdge(start);
        at < end;
        at = type(at) == LBRACKET ? closers[at] + 1 : at + 1) {
      tokens.get(at).setType(type(at));
    }
  }

  private boolean opensComprehension(int at) {
    if (type(at) != LBRACKET || holdsComma.get(at)) {
      return false;
    }
    int first = type(at + 1);
    boolean named = Tokens.isWord(first) && first != NULL && first != TRUE && first != FALSE;
    if (named && type(at + 2) == IN) {
      return true;
    }
    return holdsPipe.get(at) && (first == LPAREN || (named && type(at + 2) == EQUAL));
  }

  private boolean opensLoop(int at) {
    return (type(at) == REDUCE || type(at) == FOREACH) && type(at + 1) == LPAREN;
  }

  /** The body follows the first pipe that cannot join labels or types, or else the last pipe. */
  private void markBody(int opener) {
    int body = NOWHERE;
    boolean afterLabels = false;
    for (int at = opener + 1; at < closers[opener]; at = Math.max(at, closers[at]) + 1) {
      afterLabels |= type(at) == COLON || type(at) == IS;
      if (type(at) == PIPE) {
        body = at;
        if (!afterLabels || !mayBeLabel(at + 1)) {
          break;
        }
      }
    }
    if (body != NOWHERE) {
      tokens.get(body).setType(BODY_PIPE);
    }
  }

  private boolean mayBeLabel(int at) {
    if (!Tokens.isWord(type(at))) {
      return type(at) == BANG || type(at) == PERCENT || type(at) == LPAREN || type(at) == DOLLAR;
    }
    int next = type(at + 1);
    return type(at) != NOT
        && next != WHEN
        && next != DOT
        && next != COLON
        && next != IS
        && next != LPAREN
        && next != LBRACKET;
  }

  private int afterNode(int start) {
    if (type(start) != LPAREN) {
      return NOWHERE;
    }
    boolean named = Tokens.isWord(type(start + 1)) && !describesNode(start + 1);
    int at = named ? start + 2 : start + 1;
    if (describesNode(at)) {
      return after(RPAREN, closers[start]);
    }
    if (type(at) == DOLLAR) {
      at += 2;
    } else if (type(at) == LBRACE) {
      at = closers[at] + 1;
    }
    return after(RPAREN, type(at) == WHERE ? closers[start] : at);
  }

  /** In an expression these would make a boolean, from which nothing can be subtracted. */
  private boolean describesNode(int at) {
    return type(at) == COLON || type(at) == IS || type(at) == WHERE;
  }

  private int afterEdge(int start) {
    int at = after(MINUS, type(start) == LESS ? start + 1 : start);
    at = after(MINUS, type(at) == LBRACKET ? closers[at] + 1 : at);
    return type(at) == GREATER ? at + 1 : at;
  }

  private int after(int type, int at) {
    return type(at) == type ? at + 1 : NOWHERE;
  }

  private int type(int at) {
    if (at == NOWHERE || at >= tokens.size()) {
      return Token.EOF;
    }
    Token token = tokens.get(at);
    if (token.getType() != STRAY) {
      return token.getType();
    }
    String sign = token.getText();
    return DASHES.contains(sign)
        ? MINUS
        : LEFT_HEADS.contains(sign) ? LESS : RIGHT_HEADS.contains(sign) ? GREATER : STRAY;
  }
}
