package org.kithdb.internal.cypher.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.function.Builtin;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.query.QueryException;

/** Compiles bound expressions to closures. */
public final class Expressions {
  final Compiler compiler;

  /** Whether what is being compiled is part of an expression that is evaluated once. */
  private final boolean insideConstant;

  Expressions(Compiler compiler) {
    this(compiler, false);
  }

  private Expressions(Compiler compiler, boolean insideConstant) {
    this.compiler = compiler;
    this.insideConstant = insideConstant;
  }

  /** An evaluator that any number of threads may share. */
  public static Evaluator compile(Expr expression, Compiler compiler) {
    return new Expressions(compiler).condition(expression);
  }

  /** An expression whose {@link Evaluator#test} points at it if it is no condition. */
  Evaluator condition(Expr expression) {
    Evaluator value = of(expression);
    return value instanceof Logic.Condition || value instanceof PropertyLookup
        ? value
        : new Logic.Checked(value, location(expression));
  }

  Evaluator of(Expr expression) {
    if (insideConstant
        || expression instanceof Expr.Literal
        || expression instanceof Variable
        || !Constant.is(expression)) {
      return build(expression);
    }
    return new Constant(expression, new Expressions(compiler, true).build(expression), compiler);
  }

  Evaluator[] all(List<Expr> expressions) {
    return expressions.stream().map(this::of).toArray(Evaluator[]::new);
  }

  ExpressionLocation location(Expr expression) {
    return new ExpressionLocation(compiler.source(), expression);
  }

  private Evaluator build(Expr expression) {
    return switch (expression) {
      case Variable it -> variable(it);
      case Expr.Literal(var value) -> _ -> value;
      case Expr.Lookup it -> Accessors.lookup(it, this);
      case Expr.HasLabels it -> new LabelTest(it, this);
      case Expr.HasAnyLabel it -> Predicates.hasAnyLabel(it, this);
      case Expr.HasDynamicLabels it -> Predicates.hasDynamicLabels(it, this);
      case Expr.HasType it -> Predicates.hasType(it, this);
      case Expr.IsNormalized it -> Predicates.isNormalized(it, this);
      case Expr.Subscript it -> Accessors.subscript(it, this);
      case Expr.Slice it -> Accessors.slice(it, this);
      case Expr.ListOf it -> Constructors.list(all(it.items()));
      case Expr.MapOf it -> Constructors.map(it.keys(), all(it.values()));
      case Expr.PathOf it -> Constructors.path(it, location(it));
      case Expr.GroupOf it -> Constructors.group(it, of(it.path()));
      case Expr.Unary it -> Operators.unary(it, this);
      case Expr.Binary it -> Operators.binary(it, this);
      case Expr.Case it -> Logic.choice(it, this);
      case Expr.Invocation it -> invocation(it);
      // A loop's body runs many times even inside a constant.
      case Expr.Comprehension it -> Loops.comprehension(it, new Expressions(compiler));
      case Expr.Reduce it -> Loops.reduce(it, new Expressions(compiler));
      case Expr.Subquery it -> compiler.once(it, () -> new Subquery(it, this));
      case Expr.Unbound it -> throw new IllegalArgumentException(it + " is not bound");
    };
  }

  private static Evaluator variable(Variable variable) {
    int slot = variable.slot();
    return variable.holdsId() ? frame -> frame.get(variable) : frame -> frame.values[slot];
  }

  /** The slot of a variable that holds an id, or -1 for any other expression. */
  static int idSlot(Expr expression) {
    return expression instanceof Variable variable && variable.holdsId() ? variable.slot() : -1;
  }

  private Evaluator invocation(Expr.Invocation call) {
    int slot = call.name().equals("id") ? idSlot(call.arguments().getFirst()) : -1;
    if (slot >= 0) {
      return frame -> frame.ids[slot] == Ids.NULL ? null : frame.graph.tx.publicId(frame.ids[slot]);
    }
    if (PartialRead.FUNCTIONS.contains(call.name())) {
      return PartialRead.call(call, this);
    }
    Evaluator[] arguments = all(call.arguments());
    if (call.name().equals("coalesce")) {
      return Logic.coalesce(arguments);
    }
    Builtin function = Functions.builtin(call.name());
    ExpressionLocation location = location(call);
    return frame -> {
      @Nullable Object[] values = new Object[arguments.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = arguments[i].eval(frame);
      }
      try {
        return function.call(values, frame);
      } catch (QueryException e) {
        throw location.locate(e);
      }
    };
  }
}
