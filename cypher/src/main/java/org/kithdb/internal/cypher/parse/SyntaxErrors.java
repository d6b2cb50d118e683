package org.kithdb.internal.cypher.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;
import org.kithdb.internal.cypher.parse.grammar.CypherParser;
import org.kithdb.internal.value.Excerpt;
import org.kithdb.query.QueryException;

/** Ends the parse at the first mistake, and says what could have stood there. */
final class SyntaxErrors extends DefaultErrorStrategy {
  private static final int MOST_SHOWN = 40;

  private record Choice(int state, ParserRuleContext rule) {}

  private final Source source;
  private final List<CommonToken> tokens;

  /** The choices made at one token: each optional part that was passed over was expected too. */
  private final List<Choice> choices = new ArrayList<>();

  private int choicesAt;

  SyntaxErrors(Source source, List<CommonToken> tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  @Override
  public void sync(Parser parser) {
    if (parser.getInputStream().index() != choicesAt) {
      choicesAt = parser.getInputStream().index();
      choices.clear();
    }
    choices.add(new Choice(parser.getState(), parser.getContext()));
  }

  @Override
  public Token recoverInline(Parser parser) {
    throw atCurrentToken(parser);
  }

  @Override
  public void reportError(Parser parser, RecognitionException failure) {
    if (failure instanceof NoViableAltException ahead
        && ahead.getOffendingToken().getTokenIndex() > parser.getInputStream().index()) {
      var expected = new IntervalSet();
      for (ATNConfig path : ahead.getDeadEndConfigs()) {
        expected.addAll(parser.getATN().nextTokens(path.state));
      }
      expected.remove(Token.EPSILON);
      throw error(ahead.getOffendingToken(), expected, parser.getContext());
    }
    throw atCurrentToken(parser);
  }

  private QueryException atCurrentToken(Parser parser) {
    sync(parser);
    var expected = new IntervalSet();
    choices.forEach(
        it -> expected.addAll(parser.getATN().getExpectedTokens(it.state(), it.rule())));
    return error(parser.getCurrentToken(), expected, parser.getContext());
  }

  private QueryException error(Token found, IntervalSet expected, ParserRuleContext rule) {
    int at = found.getTokenIndex();
    String text = found.getText();
    if (found.getType() == CypherLexer.UNCLOSED) {
      return error(
          found,
          "UnexpectedSyntax",
          switch (text.charAt(0)) {
            case '/' -> "This comment is never closed. End it with */.";
            case '`' -> "This name is never closed. End it with a backtick.";
            default -> "This string is never closed. End it with " + text.charAt(0) + ".";
          });
    }
    if (found.getType() == CypherLexer.STRAY && text.charAt(0) > Byte.MAX_VALUE) {
      return error(
          found,
          "InvalidUnicodeCharacter",
          "The character %s (U+%04X) can stand only inside quotes or backticks."
              .formatted(text, text.codePointAt(0)));
    }
    if (at > 0 && tokens.get(at - 1).getType() == CypherLexer.SEMICOLON) {
      return error(
          found,
          "UnexpectedSyntax",
          "Expected one statement, but found more after the semicolon. Send them one at a time.");
    }
    String lacking = Unsupported.at(tokens, at);
    if (lacking != null) {
      return source.errorAt(
          QueryException.Kind.UNSUPPORTED, "UnsupportedFeature", found.getStartIndex(), lacking);
    }
    boolean badLength =
        rule instanceof CypherParser.EdgeContext
            && (found.getType() == CypherLexer.DOTS
                || (found.getType() == CypherLexer.MINUS
                    && tokens.get(at - 1).getType() == CypherLexer.STAR));
    if (badLength) {
      return error(
          found,
          "InvalidRelationshipPattern",
          "Write a relationship's length as *, *2, *1..3, *..3 or *2.. with no negative number.");
    }
    var expectation = new Expectation(expected);
    return error(
        found,
        "UnexpectedSyntax",
        "Expected %s, but found %s.%s"
            .formatted(expectation.inWords(), describe(found), expectation.advice(found)));
  }

  private static String describe(Token token) {
    String text = token.getText();
    if (token.getType() == Token.EOF) {
      return "the end of the statement";
    } else if (token.getType() == CypherLexer.STRING) {
      return "a string";
    } else if (token.getType() == CypherLexer.STRAY && Character.isISOControl(text.charAt(0))) {
      return "the character U+%04X".formatted(text.codePointAt(0));
    }
    return "'" + Excerpt.of(text, MOST_SHOWN) + "'";
  }

  private QueryException error(Token token, String detail, String message) {
    return new Marks(source).error(token, detail, message);
  }
}
