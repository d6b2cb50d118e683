package org.kithdb.internal.cypher.bind;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** The variables of one clause's patterns, whether it matches them or creates them. */
final class PatternVariables {
  private final Scope scope;
  private final Context context;
  private final List<Step> steps;
  private final Map<Expr.Name, Expr> derived = new LinkedHashMap<>();

  PatternVariables(Scope scope, List<Step> steps) {
    this.scope = scope;
    this.steps = steps;
    context = scope.context;
  }

  /** A new variable, which has a name if the pattern gives one. */
  Variable declare(Expr.@Nullable Name name, ValueType type, Object place) {
    Variable variable = context.variable(name == null ? "" : name.name(), type, place);
    if (name != null) {
      scope.declare(name, variable);
    }
    return variable;
  }

  /** What a name already stands for, which must be able to have a type. */
  @Nullable Expr existing(Expr.@Nullable Name name, ValueType type) {
    if (name == null) {
      return null;
    }
    Expr meaning = scope.find(name);
    if (meaning != null && !context.types.mayBe(meaning, Set.of(type))) {
      throw context.error(
          "VariableTypeConflict",
          name,
          "The variable %s is %s, but the pattern uses it as %s."
              .formatted(name.name(), context.types.of(meaning).inWords(), type.inWords()));
    }
    return meaning;
  }

  /**
   * The variable of a node that is already named. One that is held as a value is first copied to an
   * id.
   */
  @Nullable Variable existingNode(Expr.@Nullable Name name) {
    Expr meaning = existing(name, ValueType.NODE);
    if (name == null || meaning == null) {
      return null;
    }
    if (meaning instanceof Variable variable && variable.kind() == Variable.Kind.NODE) {
      return variable;
    }
    Variable node = context.variable(name.name(), ValueType.NODE, name);
    steps.add(context.source.markLike(new Step.Let(node, meaning), name));
    scope.narrow(name.name(), node);
    return node;
  }

  Expr path(PathPattern pattern, Variable start, List<Variable> hops) {
    Expr path = context.made(new Expr.PathOf(start, hops), ValueType.PATH, pattern);
    pattern.names().forEach(name -> derive(name, path));
    return path;
  }

  /** Names a path or a group. Until {@link #assignDerived}, the name stands for the expression. */
  void derive(Expr.Name name, Expr value) {
    scope.declare(name, value);
    derived.put(name, value);
  }

  /** Gives each named path and group a variable, after the clause's own step. */
  void assignDerived() {
    derived.forEach(
        (name, value) -> {
          Variable variable = context.variable(name.name(), context.types.of(value), name);
          steps.add(new Step.Let(variable, value));
          scope.put(name.name(), variable);
        });
  }
}
