package org.kithdb.internal.cypher.call;

import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.routine.FrameProcedure;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.value.Boundary;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.Point;
import org.kithdb.query.QueryException;

/** Calls a procedure for each row, and extends the row by each of its results. */
final class Calling implements Stage {
  private final Step.Call step;
  private final Callable procedure;
  private final List<Evaluator> arguments;
  private final Source source;
  private final boolean mayYieldEdges;

  Calling(Step.Call step, Compiler compiler) {
    this.step = step;
    procedure = step.procedure();
    arguments = step.arguments().stream().map(compiler::expression).toList();
    source = compiler.source();
    mayYieldEdges =
        step.yields().keySet().stream()
            .map(column -> procedure.columns().get(column).type())
            .anyMatch(EnumSet.of(ValueType.EDGE, ValueType.PATH, ValueType.LIST)::contains);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return Sink.streaming(
        next,
        () ->
            procedure instanceof FrameProcedure inFrame
                ? run(inFrame, frame, next)
                : pass(call(frame), frame, next));
  }

  private boolean pass(Iterable<List<@Nullable Object>> rows, Frame frame, Sink next) {
    try (var _ = rows instanceof Callable.OpenRows open ? open : null) {
      return procedure.columns().isEmpty() ? next.accept() : give(rows, frame, next);
    }
  }

  private boolean give(Iterable<List<@Nullable Object>> rows, Frame frame, Sink next) {
    for (List<@Nullable Object> row : rows) {
      frame.budget.tick();
      step.yields().forEach((column, variable) -> frame.set(variable, in(row.get(column), frame)));
      if (!next.accept()) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object in(@Nullable Object value, Frame frame) {
    return procedure instanceof FrameProcedure ? value : Boundary.in(value, frame);
  }

  private boolean run(FrameProcedure inFrame, Frame frame, Sink next) {
    List<@Nullable Object> values = new ArrayList<>(arguments.size());
    arguments.forEach(argument -> values.add(argument.eval(frame)));
    frame.graph.holdsEdges |= mayYieldEdges;
    if (procedure.writes()) {
      frame.settleDeletions();
    }
    long before = frame.budget.held();
    Iterable<List<@Nullable Object>> rows;
    try {
      rows = inFrame.call(frame, values);
    } catch (QueryException e) {
      throw e.line() > 0
          ? e
          : source.error(e.kind(), e.detail(), step, String.valueOf(e.getMessage()));
    }
    // A read holds memory only for its rows. A write goes on holding the ends of deleted edges.
    long forRows = procedure.writes() ? 0 : frame.budget.held() - before;
    boolean wanted = pass(rows, frame, next);
    frame.budget.release(forRows);
    return wanted;
  }

  private Iterable<List<@Nullable Object>> call(Frame frame) {
    long held = frame.budget.held();
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < procedure.parameters().size(); i++) {
      values.add(i < arguments.size() ? argument(i, frame) : null);
    }
    // Unlike a result's values, these are not kept.
    frame.budget.release(frame.budget.held() - held);
    if (procedure.writes()) {

      frame.graph.writingUnseen();
    }
    long moves = procedure.writes() ? edgeMoves(frame) : 0;
    try {
      Iterable<List<@Nullable Object>> rows = procedure.call(frame.graph.tx, values);
      if (procedure.writes()) {
        frame.graph.wrote();
        requireEdgesInPlace(frame, moves);
      }
      return rows;
    } catch (BindingException refused) {
      throw source.error(
          QueryException.Kind.ARGUMENT,
          "InvalidArgumentValue",
          step,
          procedure.name() + ": " + refused.getMessage());
    }
  }

  private static long edgeMoves(Frame frame) {
    SharedEdges shared = frame.graph.schema.sharedEdges();
    return shared == null ? 0 : shared.moves();
  }

  private void requireEdgesInPlace(Frame frame, long movesBefore) {
    if (frame.graph.holdsEdges && edgeMoves(frame) != movesBefore) {
      throw source.error(
          QueryException.Kind.UNSUPPORTED,
          "SchemaChangeInQuery",
          step,
          ("%s changed the schema of relationships that this statement may be using. Call it in a"
                  + " statement that has no relationships, or declare their type beforehand.")
              .formatted(procedure.name()));
    }
  }

  private @Nullable Object argument(int position, Frame frame) {
    Object value = Boundary.out(arguments.get(position).eval(frame), frame);
    Callable.Field parameter = procedure.parameters().get(position);
    if (value != null && !fits(value, parameter.type())) {
      throw source.error(
          QueryException.Kind.TYPE,
          "InvalidArgumentType",
          step.arguments().get(position),
          "The argument %s of %s must be of type %s."
              .formatted(parameter.name(), procedure.name(), parameter.type()));
    }
    return value instanceof Long whole && parameter.type() == ValueType.FLOAT
        ? (Object) whole.doubleValue()
        : value;
  }

  private static boolean fits(Object value, ValueType type) {
    return switch (type) {
      case ANY -> true;
      case NULL -> false;
      case BOOLEAN -> value instanceof Boolean;
      case INTEGER -> value instanceof Long;
      case FLOAT, NUMBER -> value instanceof Number;
      case STRING -> value instanceof String;
      case LIST -> value instanceof List;
      case MAP -> value instanceof Map;
      case NODE -> value instanceof NodeValue;
      case EDGE -> value instanceof EdgeValue;
      case PATH -> value instanceof PathValue;
      case TEMPORAL -> value instanceof Temporal || value instanceof TemporalAmount;
      case POINT -> value instanceof Point;
    };
  }
}
