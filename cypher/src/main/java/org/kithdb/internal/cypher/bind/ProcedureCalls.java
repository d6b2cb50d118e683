package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.query.QueryException;

/** Binds the calls of procedures. */
final class ProcedureCalls {
  private ProcedureCalls() {}

  /**
   * A call that is the whole statement. It needs no RETURN, no YIELD, and no arguments if
   * parameters have their names.
   */
  static Table standalone(Clause.Call call, Scope scope) {
    Callable procedure = find(call, scope.context);
    if (call.arguments() == null) {
      procedure.parameters().stream()
          .filter(Callable.Field::optional)
          .forEach(field -> scope.context.omissible.add(field.name()));
    }
    List<Expr> arguments =
        call.arguments() != null
            ? call.arguments()
            : procedure.parameters().stream()
                .<Expr>map(
                    field -> scope.context.source.markLike(new Expr.Parameter(field.name()), call))
                .toList();
    List<Clause.Yield> yields =
        call.yields() != null
            ? call.yields()
            : procedure.columns().stream()
                .map(field -> new Clause.Yield(field.name(), new Expr.Name(field.name())))
                .toList();
    List<Step> steps = new ArrayList<>();
    return Table.of(steps, bind(call, arguments, yields, scope, steps));
  }

  static void inQuery(Clause.Call call, Scope scope, List<Step> steps) {
    Context context = scope.context;
    Callable procedure = find(call, context);
    if (call.arguments() == null && !procedure.parameters().isEmpty()) {
      throw context.error(
          "InvalidArgumentPassingMode",
          call,
          "Inside a larger query, %s needs its arguments in parentheses."
              .formatted(procedure.name()));
    }
    if (call.yieldsAll()) {
      throw context.error(
          "UnexpectedSyntax",
          call,
          "Inside a larger query, YIELD must name its columns: %s."
              .formatted(String.join(", ", columnsOf(procedure))));
    }
    bind(
        call,
        Objects.requireNonNullElse(call.arguments(), List.of()),
        Objects.requireNonNullElse(call.yields(), List.of()),
        scope,
        steps);
  }

  private static Callable find(Clause.Call call, Context context) {
    Callable procedure = context.procedures.get(call.procedure());
    if (procedure == null) {
      Foreign.refuse(call.procedure(), call, context);
      throw context.source.error(
          QueryException.Kind.PROCEDURE,
          "ProcedureNotFound",
          call,
          "There is no procedure %s.%s"
              .formatted(
                  call.procedure(), Suggestion.of(call.procedure(), context.procedures.keySet())));
    }
    return procedure;
  }

  /** Returns what it yields, by name. */
  private static Map<String, Variable> bind(
      Clause.Call call,
      List<Expr> written,
      List<Clause.Yield> yields,
      Scope scope,
      List<Step> steps) {
    Context context = scope.context;
    Callable procedure = find(call, context);
    List<Expr> arguments = arguments(call, procedure, written, scope);
    List<String> columns = columnsOf(procedure);
    Map<Integer, Variable> positions = new LinkedHashMap<>();
    Map<String, Variable> yielded = new LinkedHashMap<>();
    for (Clause.Yield each : yields) {
      int position = columns.indexOf(each.column());
      if (position < 0) {
        throw context.error(
            "UndefinedVariable",
            each.alias(),
            "%s yields no column %s.%s It has: %s."
                .formatted(
                    procedure.name(),
                    each.column(),
                    Suggestion.of(each.column(), columns),
                    columns.isEmpty() ? "none" : String.join(", ", columns)));
      }
      Variable variable =
          positions.computeIfAbsent(
              position,
              _ ->
                  context.value(
                      each.alias().name(), procedure.columns().get(position).type(), each.alias()));
      scope.declare(each.alias(), variable);
      yielded.put(each.alias().name(), variable);
    }
    steps.add(context.source.markLike(new Step.Call(procedure, arguments, positions), call));
    if (call.where() != null) {
      steps.add(new Step.Filter(new ExpressionBinder(scope).condition(call.where(), "WHERE")));
    }
    return yielded;
  }

  private static List<Expr> arguments(
      Clause.Call call, Callable procedure, List<Expr> written, Scope scope) {
    List<Callable.Field> fields = procedure.parameters();
    int omissible = (int) fields.reversed().stream().takeWhile(Callable.Field::optional).count();
    Invocations.checkCount(
        scope.context,
        call,
        procedure.name(),
        written.size(),
        fields.size() - omissible,
        fields.size());
    var binder = new ExpressionBinder(scope);
    List<Expr> arguments = new ArrayList<>();
    for (Callable.Field field : fields) {
      int at = arguments.size();
      arguments.add(
          at < written.size()
              ? binder.bind(
                  written.get(at),
                  "The argument %s of %s".formatted(field.name(), procedure.name()),
                  accepted(field.type()))
              : new Expr.Literal(null));
    }
    return arguments;
  }

  /** The procedure itself judges the types to which it can convert others. */
  private static Set<ValueType> accepted(ValueType declared) {
    return switch (declared) {
      case ANY, NULL, TEMPORAL -> Set.of();
      case FLOAT, NUMBER -> ValueType.NUMBERS;
      case MAP -> Set.of(ValueType.MAP, ValueType.NODE, ValueType.EDGE);
      default -> Set.of(declared);
    };
  }

  private static List<String> columnsOf(Callable procedure) {
    return procedure.columns().stream().map(Callable.Field::name).toList();
  }
}
