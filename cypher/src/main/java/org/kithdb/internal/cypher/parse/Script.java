package org.kithdb.internal.cypher.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;

/** A text of several statements, with semicolons between them. */
public final class Script {
  private Script() {}

  /** A statement, and the index in the script at which it starts. */
  public record Part(String text, int offset) {}

  /** The statements, without their semicolons or the comments around them. None is empty. */
  public static List<String> split(String text) {
    return parts(text).stream().map(Part::text).toList();
  }

  /** As {@link #split}, with the statements' places. */
  public static List<Part> parts(String text) {
    List<Part> statements = new ArrayList<>();
    var tokens = new Tokens(text);
    int start = -1;
    int end = -1;
    Token token;
    do {
      token = tokens.next();
      if (token.getType() != CypherLexer.SEMICOLON && token.getType() != Token.EOF) {
        start = start < 0 ? token.getStartIndex() : start;
        end = token.getStopIndex() + 1;
      } else if (start >= 0) {
        statements.add(new Part(text.substring(start, end), start));
        start = -1;
      }
    } while (token.getType() != Token.EOF);
    return statements;
  }

  /** Whether the text ends with a semicolon that is outside quotes and comments. */
  public static boolean isComplete(String text) {
    var tokens = new Tokens(text);
    boolean complete = false;
    for (Token token = tokens.next(); token.getType() != Token.EOF; token = tokens.next()) {
      complete = token.getType() == CypherLexer.SEMICOLON;
    }
    return complete;
  }

  /** The keywords of the language, in alphabetical order. */
  public static List<String> keywords() {
    return Tokens.keywords();
  }
}
