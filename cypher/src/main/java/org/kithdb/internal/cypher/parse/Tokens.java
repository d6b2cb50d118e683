package org.kithdb.internal.cypher.parse;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;

/**
 * The tokens of any text. Their places are indexes of the string, where ANTLR's count code points.
 */
public final class Tokens {
  private final String text;
  private final CypherLexer lexer;
  private int codePoint;
  private int index;

  /** Starts before the first token. */
  public Tokens(String text) {
    this.text = text;
    var codePoints = CodePointBuffer.withInts(IntBuffer.wrap(text.codePoints().toArray()));
    lexer = new CypherLexer(CodePointCharStream.fromBuffer(codePoints));
  }

  /** The next token, or one of type {@link Token#EOF}. */
  public CommonToken next() {
    var token = (CommonToken) lexer.nextToken();
    int start = advanceTo(token.getStartIndex());
    int end = advanceTo(token.getStopIndex() + 1);
    token.setStartIndex(start);
    token.setStopIndex(end - 1);
    token.setText(text.substring(start, end));
    return token;
  }

  private int advanceTo(int target) {
    index = text.offsetByCodePoints(index, target - codePoint);
    codePoint = target;
    return index;
  }

  /** Every keyword, as it is usually spelt. */
  public static List<String> keywords() {
    return IntStream.range(0, CypherLexer.WORD)
        .filter(Tokens::isKeyword)
        .mapToObj(Tokens::spelling)
        .toList();
  }

  static boolean isKeyword(int type) {
    return type >= CypherLexer.ALL && type < CypherLexer.WORD;
  }

  static boolean isWord(int type) {
    return type >= CypherLexer.ALL && type <= CypherLexer.QUOTED_WORD;
  }

  /** The text of a keyword or a sign. */
  static String spelling(int type) {
    String quoted = CypherLexer.VOCABULARY.getLiteralName(type);
    return quoted.substring(1, quoted.length() - 1);
  }
}
