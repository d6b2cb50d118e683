package org.kithdb.internal.cypher.parse;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.BatchOptionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.BatchSizeContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.InTransactionsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LoadCsvContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.OnErrorContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ReportStatusContext;

/** Builds LOAD CSV and IN TRANSACTIONS. */
final class LoadingBuilder {
  private final Marks marks;
  private final ExpressionBuilder expressions;

  LoadingBuilder(Marks marks, ExpressionBuilder expressions) {
    this.marks = marks;
    this.expressions = expressions;
  }

  /** It is a call of a procedure that has the clause's name. */
  Clause csv(LoadCsvContext rule) {
    String separator =
        rule.STRING() == null
            ? ","
            : String.valueOf(new Literals(marks).value(rule.STRING().getSymbol()));
    if (separator.length() != 1 || "\"\r\n".contains(separator)) {
      throw marks.unexpected(
          rule.STRING().getSymbol(),
          "FIELDTERMINATOR takes one character that is no double quote or line break, such as ';'.");
    }
    return new Clause.Call(
        "LOAD CSV",
        List.of(
            expressions.of(rule.expression()),
            literal(rule, rule.HEADERS() != null),
            literal(rule, separator)),
        List.of(marks.at(rule, new Clause.Yield("row", marks.variable(rule.variable())))),
        false,
        null);
  }

  private Expr literal(ParserRuleContext place, Object value) {
    return marks.at(place, new Expr.Literal(value));
  }

  /** One transaction writes at a time, so CONCURRENT batches take turns like any others. */
  Clause batched(Clause call, @Nullable InTransactionsContext rule) {
    if (rule == null) {
      return call;
    }
    Expr size = null;
    Clause.OnError onError = Clause.OnError.FAIL;
    Expr.Name status = null;
    Set<Class<?>> given = new HashSet<>();
    for (BatchOptionContext option : rule.batchOption()) {
      if (!given.add(option.getClass())) {
        throw marks.unexpected(option.getStart(), "This option is given twice. Remove one.");
      }
      switch (option) {
        case BatchSizeContext it -> size = expressions.of(it.expression());
        case OnErrorContext it when it.CONTINUE() != null -> onError = Clause.OnError.CONTINUE;
        case OnErrorContext it when it.BREAK() != null -> onError = Clause.OnError.BREAK;
        case ReportStatusContext it -> status = marks.variable(it.variable());
        default -> {}
      }
    }
    if (status != null && onError == Clause.OnError.FAIL) {
      throw marks.unexpected(
          rule.getStart(), "REPORT STATUS needs ON ERROR CONTINUE or ON ERROR BREAK.");
    }
    return new Clause.InTransactions(call, size, onError, status);
  }
}
