package org.kithdb.internal.cypher.expression;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.query.QueryException;

/** Where an expression stands in its statement, for the errors that it meets. */
record ExpressionLocation(Source source, Expr expression) {
  /** The same error, pointing here unless it already points somewhere. */
  QueryException locate(QueryException error) {
    return error.line() > 0
        ? error
        : source.error(
            error.kind(), error.detail(), expression, String.valueOf(error.getMessage()));
  }

  QueryException wrongType(String need, @Nullable Object given) {
    return locate(Errors.wrongType(need, given));
  }

  /** The value of a condition that stands here. */
  @Nullable Boolean truth(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return (Boolean) value;
    }
    throw wrongType("A condition needs true, false or null", value);
  }
}
