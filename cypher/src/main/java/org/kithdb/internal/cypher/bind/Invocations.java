package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.function.Signature;

/** Binds the calls of functions, checking them against their signatures. */
final class Invocations {
  private final Context context;
  private final @Nullable Grouping grouping;

  Invocations(Context context, @Nullable Grouping grouping) {
    this.context = context;
    this.grouping = grouping;
  }

  Expr bind(Expr.Invocation call, ExpressionBinder binder) {
    String name = Written.nameOf(call);
    if (call.distinct()
        && !Written.isAggregate(call)
        && (name.equals("exists") || Functions.find(name) != null)) {
      throw context.error(
          "InvalidAggregation",
          call,
          "%s() is no aggregate, so it cannot take DISTINCT.".formatted(call.name()));
    }
    if (name.equals("exists")) {
      return exists(call, binder);
    }
    if (name.equals("size")
        && call.arguments().size() == 1
        && call.arguments().getFirst() instanceof Expr.PatternTest test) {
      return Subqueries.test(Expr.Subquery.Kind.COUNT, test, binder.scope);
    }
    if (!Written.isAggregate(call)) {
      return checked(call, binder);
    }
    if (grouping == null) {
      // An undefined variable inside it is the first thing to report.
      checked(call, binder);
      throw context.error(
          "InvalidAggregation",
          call,
          "The aggregate %s() cannot be used here. Make it a column of a WITH or RETURN, and use that column."
              .formatted(call.name()));
    }
    return grouping.aggregate(call);
  }

  private Expr exists(Expr.Invocation call, ExpressionBinder binder) {
    checkCount(context, call, "exists", call.arguments().size(), 1, 1);
    Expr argument = call.arguments().getFirst();
    return switch (argument) {
      case Expr.PatternTest _ -> binder.condition(argument, "exists()");
      case Expr.Lookup _, Expr.Subscript _ ->
          context.made(
              new Expr.Unary(UnaryOp.IS_NOT_NULL, binder.bind(argument)), ValueType.BOOLEAN, call);
      default ->
          throw context.error(
              "InvalidArgumentExpression",
              argument,
              "exists() needs a property or a pattern. Test other values with IS NOT NULL.");
    };
  }

  /** Binds a call as it stands, whether or not it aggregates. */
  static Expr.Invocation checked(Expr.Invocation call, ExpressionBinder binder) {
    Context context = binder.scope.context;
    String name = Written.nameOf(call);
    Signature signature = Functions.find(name);
    if (signature == null) {
      Foreign.refuse(call.name(), call, context);
      throw context.error(
          "UnknownFunction",
          call,
          "There is no function %s().%s"
              .formatted(call.name(), Suggestion.of(call.name(), Functions.names())));
    }
    checkCount(
        context,
        call,
        signature.name(),
        call.arguments().size(),
        signature.least(),
        signature.most());
    List<Set<ValueType>> accepts = signature.accepts();
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      Set<ValueType> wanted =
          accepts.isEmpty()
              ? Set.of()
              : accepts.get(Math.min(arguments.size(), accepts.size() - 1));
      arguments.add(binder.bind(argument, signature.name() + "()", wanted));
    }
    return context.made(
        new Expr.Invocation(name, call.distinct(), arguments), signature.result(), call);
  }

  /** Checks how many arguments a function or a procedure was given. */
  static void checkCount(
      Context context, Object call, String name, int given, int least, int most) {
    if (given < least || given > most) {
      int limit = given < least ? least : most;
      String bound = least == most ? "" : given < least ? "at least " : "at most ";
      throw context.error(
          "InvalidNumberOfArguments",
          call,
          "%s() takes %s%d argument%s, not %d."
              .formatted(name, bound, limit, limit == 1 ? "" : "s", given));
    }
  }
}
