package org.kithdb.internal.cypher.expression;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.function.Builtin;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.query.QueryException;

/**
 * An expression of whose value only a part is needed. If that is a stored list, the part is read in
 * place, in a time that does not depend on the list's length.
 */
@FunctionalInterface
interface PartialRead {
  /** The functions that need no more of their argument. */
  Set<String> FUNCTIONS = Set.of("size", "isempty", "head", "last");

  /** Takes a part of a value. It must not keep or return a list that it is given. */
  @FunctionalInterface
  interface Part {
    @Nullable Object of(@Nullable Object whole);
  }

  @Nullable Object read(Frame frame, Part part);

  static PartialRead of(Expr expression, Expressions expressions) {
    if (!(expression instanceof Expr.Lookup lookup) || Constant.is(expression)) {
      Evaluator whole = expressions.of(expression);
      return (frame, part) -> part.of(whole.eval(frame));
    }
    Evaluator owner = expressions.of(lookup.owner());
    ExpressionLocation location = expressions.location(lookup);
    return (frame, part) -> {
      Object value = owner.eval(frame);
      long id = Values.idOf(value);
      Object field = null;
      try {
        if (id == Ids.NULL) {
          field = Accessors.field(value, lookup.key());
        } else {
          frame.graph.requireLive(id);
        }
      } catch (QueryException e) {
        throw location.locate(e);
      }
      return id == Ids.NULL
          ? part.of(field)
          : frame.graph.tx.<@Nullable Object>inspect(
              id, lookup.key(), stored -> part.of(QueryValues.fromStored(stored)));
    };
  }

  /** A call of one of the {@link #FUNCTIONS}. */
  static Evaluator call(Expr.Invocation call, Expressions expressions) {
    PartialRead argument = of(call.arguments().getFirst(), expressions);
    Builtin function = Functions.builtin(call.name());
    ExpressionLocation location = expressions.location(call);
    return frame ->
        argument.read(
            frame,
            whole -> {
              try {
                return function.call(new @Nullable Object[] {whole}, frame);
              } catch (QueryException e) {
                throw location.locate(e);
              }
            });
  }
}
