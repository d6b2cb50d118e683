package org.kithdb.internal.cypher.parse;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;
import org.kithdb.query.QueryException;

/** Gives the parts of a tree, and errors, the places of the rules that they came from. */
record Marks(Source source) {
  <T> T at(ParserRuleContext rule, T part) {
    return at(rule.getStart(), part);
  }

  <T> T at(Token token, T part) {
    return source.mark(part, token.getStartIndex());
  }

  Expr.Name variable(ParserRuleContext word) {
    return at(word, new Expr.Name(name(word)));
  }

  /** A word, without its backticks. */
  String name(ParserRuleContext word) {
    String text = word.getStart().getText();
    if (word.getStart().getType() != CypherLexer.QUOTED_WORD) {
      return text;
    }
    return text.substring(1, text.length() - 1).replace("``", "`");
  }

  QueryException error(Token token, String detail, String message) {
    return source.errorAt(QueryException.Kind.SYNTAX, detail, token.getStartIndex(), message);
  }

  QueryException unexpected(Token token, String message) {
    return error(token, "UnexpectedSyntax", message);
  }

  QueryException unsupported(Token token, String message) {
    return source.errorAt(
        QueryException.Kind.UNSUPPORTED, "UnsupportedFeature", token.getStartIndex(), message);
  }
}
