package org.kithdb.internal.cypher.bind;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * The names that a part of a query can see. Each stands for a variable, or for a path that is still
 * being matched.
 */
final class Scope {
  final Context context;
  private final @Nullable Scope outer;
  private final Map<String, Expr> names = new LinkedHashMap<>();

  /**
   * Expressions, as written, whose values a projection has kept though their variables are gone.
   */
  private final Map<Expr, Variable> projected = new HashMap<>();

  /** Names of an outer scope, which have a narrower type in this one. */
  private final Set<String> narrowed = new HashSet<>();

  /** The scope whose rows were grouped. Its names are still taken, but cannot be read. */
  private @Nullable Scope ungrouped;

  Scope(Context context) {
    this(context, null);
  }

  private Scope(Context context, @Nullable Scope outer) {
    this.context = context;
    this.outer = outer;
  }

  /** A scope that sees this one, and whose own names stay inside it. */
  Scope inner() {
    return new Scope(context, this);
  }

  /**
   * The empty scope that replaces this one at a projection. What is outside a subquery stays
   * visible.
   */
  Scope next() {
    return new Scope(context, outer);
  }

  /** As {@link #next}, for the expressions around aggregates. */
  Scope grouped() {
    Scope grouped = next();
    grouped.ungrouped = this;
    return grouped;
  }

  /** A scope whose own names are all that this one sees, so that a projection drops them. */
  Scope imported() {
    Scope imported = outer == null ? new Scope(context) : outer.imported();
    imported.names.putAll(names);
    return imported;
  }

  boolean isInner() {
    return outer != null;
  }

  /** Gives a name a meaning, whether or not it had one. */
  void put(String name, Expr meaning) {
    names.put(name, meaning);
    narrowed.remove(name);
    context.namesUsed.add(name);
  }

  /** Replaces a name's meaning by the same value with a narrower type. */
  void narrow(String name, Expr meaning) {
    if (names.put(name, meaning) == null) {
      narrowed.add(name);
    }
  }

  /** Gives a meaning to a name that must be new. */
  void declare(Expr.Name name, Expr meaning) {
    if (find(name) != null) {
      throw context.error(
          "VariableAlreadyBound",
          name,
          "The variable %s is already defined. Choose another name.".formatted(name.name()));
    }
    put(name.name(), meaning);
  }

  /** What {@code *} stands for. */
  Set<String> ownNames() {
    Set<String> own = new LinkedHashSet<>(names.keySet());
    own.removeAll(narrowed);
    return own;
  }

  @Nullable Expr find(Expr.Name name) {
    Scope owner = ownerOf(name.name());
    if (owner == null) {
      return null;
    }
    Expr meaning = owner.names.get(name.name());
    if (meaning == null) {
      throw context.error(
          "AmbiguousAggregationExpression",
          name,
          "%s is used beside an aggregate, but the rows are not grouped by it. Make it a column of its own, or aggregate in a WITH first."
              .formatted(name.name()));
    }
    return meaning;
  }

  Expr get(Expr.Name name) {
    Expr meaning = find(name);
    if (meaning == null) {
      throw context.error("UndefinedVariable", name, whyUndefined(name.name()));
    }
    return meaning;
  }

  private String whyUndefined(String name) {
    if (context.namesUsed.contains(name)) {
      return "The variable %s is out of scope here. A WITH keeps only what it lists, DISTINCT and aggregates keep only their columns, and CALL (...) { ... } sees only what its parentheses, or else its first WITH, list."
          .formatted(name);
    }
    // Every name of a letter or two is near every other.
    return "The variable %s is not defined.%s"
        .formatted(name, name.length() <= 2 ? "" : Suggestion.of(name, imported().ownNames()));
  }

  private @Nullable Scope ownerOf(String name) {
    Scope scope = this;
    while (scope != null
        && !scope.names.containsKey(name)
        && (scope.ungrouped == null || !scope.ungrouped.names.containsKey(name))) {
      scope = scope.outer;
    }
    return scope;
  }

  void project(Expr written, Variable value) {
    projected.put(Written.canonical(written), value);
  }

  /**
   * The variable that holds an expression's value, unless an inner scope gives the same words
   * another meaning.
   */
  @Nullable Variable projected(Expr written) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Variable value =
          scope.projected.isEmpty() ? null : scope.projected.get(Written.canonical(written));
      if (value != null && (scope == this || meansTheSameIn(scope, written))) {
        return value;
      }
    }
    return null;
  }

  private boolean meansTheSameIn(Scope other, Expr written) {
    return !Written.contains(
        written,
        part ->
            Written.isAggregate(part)
                || (part instanceof Expr.Name(String name)
                    && ownerOf(name) != other.ownerOf(name)));
  }
}
