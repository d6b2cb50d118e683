package org.kithdb.internal.cypher.update;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.DynamicNames;
import org.kithdb.query.QueryException;

/**
 * The labels, or the type, that a change writes: those that it names, and those that it computes.
 */
final class LabelSource {
  private final List<String> named;
  private final List<Evaluator> computed;
  private final UpdateLocation location;

  LabelSource(List<String> named, List<Expr> computed, UpdateLocation location, Compiler compiler) {
    this.named = named;
    this.computed = computed.stream().map(compiler::expression).toList();
    this.location = location;
  }

  static LabelSource ofType(Expr type, UpdateLocation location, Compiler compiler) {
    return type instanceof Expr.Literal(String name) && name != null
        ? new LabelSource(List.of(name), List.of(), location, compiler)
        : new LabelSource(List.of(), List.of(type), location, compiler);
  }

  /** Without repeats. */
  List<String> labels(Frame frame) {
    if (computed.isEmpty()) {
      return named;
    }
    Set<String> labels = new LinkedHashSet<>(named);
    for (Evaluator names : computed) {
      Object value = names.eval(frame);
      try {
        labels.addAll(DynamicNames.of(value));
      } catch (QueryException e) {
        throw location.wrongType(String.valueOf(e.getMessage()));
      }
    }
    return List.copyOf(labels);
  }

  String type(Frame frame) {
    List<String> types = labels(frame);
    if (types.size() != 1) {
      throw location.error(
          QueryException.Kind.SEMANTIC,
          "NoSingleRelationshipType",
          "A relationship needs exactly one type, but was given %d.".formatted(types.size()));
    }
    return types.getFirst();
  }
}
