package org.kithdb.internal.cypher.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.parse.grammar.CypherParser;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.BranchContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ChainContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelFormContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.StatementContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypeContext;

/** Turns the text of one statement into its tree. */
public final class Parser {
  private Parser() {}

  /**
   * Parses a statement, which may end with a semicolon.
   *
   * @throws org.kithdb.query.QueryException if it is malformed, or uses a feature that Kith lacks
   * @throws org.kithdb.error.LimitException if it is too long, or nests too deeply
   */
  public static Parsed parse(String text) {
    var source = new Source(text);
    List<CommonToken> tokens = tokens(text);
    Brackets.classify(tokens);
    var parser = new ShallowParser(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new SyntaxErrors(source, tokens));
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    StatementContext statement = parser.statement();

    var marks = new Marks(source);
    var preambles = new Preambles(marks);
    Parsed.Mode mode = preambles.mode(statement.preamble());
    preambles.checkGraph(statement.use());
    var clauses = new ClauseBuilder(text, marks);
    return statement.query() != null
        ? new Parsed(mode, clauses.query(statement.query()), null, source)
        : new CommandBuilder(marks, clauses).parsed(mode, statement.command(), source);
  }

  private static List<CommonToken> tokens(String text) {
    Limit.CHARACTERS.check(text.length());
    var lexer = new Tokens(text);
    List<CommonToken> tokens = new ArrayList<>();
    do {
      Limit.TOKENS.check(tokens.size());
      tokens.add(lexer.next());
    } while (tokens.getLast().getType() != Token.EOF);
    return tokens;
  }

  /** Stops before its recursion could exhaust the stack. */
  private static final class ShallowParser extends CypherParser {
    private int depth;

    ShallowParser(List<CommonToken> tokens) {
      super(new CommonTokenStream(new ListTokenSource(tokens)));
    }

    @Override
    public void enterRecursionRule(ParserRuleContext rule, int state, int index, int precedence) {
      Limit.NESTING.check(++depth);
      super.enterRecursionRule(rule, state, index, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
      depth--;
      super.unrollRecursionContexts(parent);
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int index) {
      if (nests(rule)) {
        Limit.NESTING.check(++depth);
      }
      super.enterRule(rule, state, index);
    }

    @Override
    public void exitRule() {
      if (nests(getContext())) {
        depth--;
      }
      super.exitRule();
    }

    private static boolean nests(ParserRuleContext rule) {
      return rule instanceof BranchContext
          || rule instanceof ChainContext
          || rule instanceof LabelFormContext
          || rule instanceof TypeContext;
    }
  }
}
