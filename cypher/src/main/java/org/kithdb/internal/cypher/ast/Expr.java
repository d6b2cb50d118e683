package org.kithdb.internal.cypher.ast;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression. The binder replaces every {@link Unbound} one, and only it makes {@link Variable},
 * {@link PathOf}, {@link GroupOf} and {@link Subquery}.
 */
public sealed interface Expr
    permits Variable,
        Expr.Unbound,
        Expr.Literal,
        Expr.Lookup,
        Expr.HasLabels,
        Expr.HasAnyLabel,
        Expr.HasDynamicLabels,
        Expr.HasType,
        Expr.IsNormalized,
        Expr.Subscript,
        Expr.Slice,
        Expr.ListOf,
        Expr.MapOf,
        Expr.Unary,
        Expr.Binary,
        Expr.Case,
        Expr.Invocation,
        Expr.Comprehension,
        Expr.Reduce,
        Expr.PathOf,
        Expr.GroupOf,
        Expr.Subquery {
  /** What only the parser makes. */
  sealed interface Unbound extends Expr {}

  record Name(String name) implements Unbound {}

  record Parameter(String name) implements Unbound {}

  /** A pattern used as a condition; or {@code shortestPath(...)} used as a value. */
  record PatternTest(PathPattern pattern) implements Unbound {}

  record PatternComprehension(PathPattern pattern, @Nullable Expr where, Expr projection)
      implements Unbound {}

  /**
   * <code>EXISTS {...}</code>, or the same with COUNT or COLLECT. A bare pattern inside is a MATCH.
   */
  record Nested(Subquery.Kind kind, Clause.Query query) implements Unbound {}

  /** <code>n {.*, .name, other, key: value}</code>, with each short form written out. */
  record MapProjection(Name owner, boolean allProperties, MapOf entries) implements Unbound {}

  /** {@code owner:A|B}, or any other test of labels that is more than a list of names. */
  record Labelled(Expr owner, LabelExpression labels) implements Unbound {}

  /** A CASE with a subject, whose WHENs are conditions on the {@link CaseSubject}. */
  record ExtendedCase(Expr subject, Case choice) implements Unbound {}

  record CaseSubject() implements Unbound {}

  /** Null, or a {@code Boolean}, {@code Long}, {@code Double} or {@code String}. */
  record Literal(@Nullable Object value) implements Expr {}

  /** {@code owner.key} */
  record Lookup(Expr owner, String key) implements Expr {}

  /** {@code owner:A:B} */
  record HasLabels(Expr owner, List<String> labels) implements Expr {}

  /** {@code owner:%} */
  record HasAnyLabel(Expr owner) implements Expr {}

  /** {@code owner:$all(names)} or {@code owner:$any(names)} */
  record HasDynamicLabels(Expr owner, Expr names, boolean all) implements Expr {}

  /** {@code operand IS :: type} */
  record HasType(Expr operand, CypherType type) implements Expr {}

  record IsNormalized(Expr operand, Normalizer.Form form) implements Expr {}

  record Subscript(Expr owner, Expr index) implements Expr {}

  record Slice(Expr list, @Nullable Expr from, @Nullable Expr to) implements Expr {}

  record ListOf(List<Expr> items) implements Expr {}

  record MapOf(List<String> keys, List<Expr> values) implements Expr {}

  record Unary(UnaryOp operator, Expr operand) implements Expr {}

  /** A chain such as {@code a < b < c} is two of these under an AND. */
  record Binary(BinaryOp operator, Expr left, Expr right) implements Expr {}

  record Case(@Nullable Expr subject, List<Expr> whens, List<Expr> thens, @Nullable Expr otherwise)
      implements Expr {}

  /**
   * A function's call. The name has its namespace and, once bound, is in lower case. {@code
   * count(*)} has no arguments.
   */
  record Invocation(String name, boolean distinct, List<Expr> arguments) implements Expr {
    /** Whether two calls with the same arguments may differ. */
    public boolean isRandom() {
      return name.startsWith("rand") || name.endsWith(".realtime");
    }
  }

  /**
   * {@code [item IN list WHERE ... | ...]} or a quantifier. The item is a name, then a variable.
   */
  record Comprehension(
      Comprehension.Kind kind,
      Expr item,
      Expr list,
      @Nullable Expr where,
      @Nullable Expr projection)
      implements Expr {
    public enum Kind {
      LIST,
      ALL,
      ANY,
      NONE,
      SINGLE
    }
  }

  /** {@code reduce(total = initial, item IN list | step)} */
  record Reduce(Expr total, Expr initial, Expr item, Expr list, Expr step) implements Expr {}

  /**
   * The path from a node along each hop, which is an edge or a list of edges. Null if any part is.
   */
  record PathOf(Variable start, List<Variable> hops) implements Expr {}

  /**
   * A group variable: the list of what one element of a quantified pattern matched each time.
   *
   * @param path all that the pattern matched
   * @param element its place in the pattern, where nodes are even and edges odd
   * @param width the number of the pattern's edges
   */
  record GroupOf(PathOf path, int element, int width) implements Expr {}

  /** Steps that run from the current row, and may read its variables. */
  record Subquery(Subquery.Kind kind, List<Step> steps, @Nullable Expr projection) implements Expr {
    /**
     * Whether there is a row, how many, the list of their projections, or the first or null. The
     * steps of a COUNT end in the aggregation that it projects.
     */
    public enum Kind {
      EXISTS,
      COUNT,
      COLLECT,
      FIRST
    }
  }

  /** The expressions directly inside this one, with all those of a subquery's steps. */
  default List<Expr> children() {
    return switch (this) {
      case Variable _,
          Literal _,
          Name _,
          Parameter _,
          PatternTest _,
          PatternComprehension _,
          Nested _,
          CaseSubject _ ->
          List.of();
      case MapProjection it -> List.of(it.owner(), it.entries());
      case Lookup it -> List.of(it.owner());
      case HasLabels it -> List.of(it.owner());
      case Labelled it ->
          Stream.concat(Stream.of(it.owner()), it.labels().inputs().stream()).toList();
      case HasAnyLabel it -> List.of(it.owner());
      case HasDynamicLabels it -> List.of(it.owner(), it.names());
      case HasType it -> List.of(it.operand());
      case IsNormalized it -> List.of(it.operand());
      case ExtendedCase it -> List.of(it.subject(), it.choice());
      case GroupOf it -> List.of(it.path());
      case Subscript it -> List.of(it.owner(), it.index());
      case Slice it -> present(it.list(), it.from(), it.to());
      case ListOf it -> it.items();
      case MapOf it -> it.values();
      case Unary it -> List.of(it.operand());
      case Binary it -> List.of(it.left(), it.right());
      case Case it ->
          Stream.of(present(it.subject(), it.otherwise()), it.whens(), it.thens())
              .flatMap(List::stream)
              .toList();
      case Invocation it -> it.arguments();
      case Comprehension it -> present(it.list(), it.where(), it.projection());
      case Reduce it -> List.of(it.initial(), it.list(), it.step());
      case PathOf it -> Stream.<Expr>concat(Stream.of(it.start()), it.hops().stream()).toList();
      case Subquery it ->
          Stream.concat(Step.inputs(it.steps()).stream(), present(it.projection()).stream())
              .toList();
    };
  }

  /** Whether this or any expression inside it passes a test. */
  default boolean contains(Predicate<Expr> test) {
    if (test.test(this)) {
      return true;
    }
    for (Expr child : children()) {
      if (child.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether two evaluations on one row may differ. */
  default boolean hasRandom() {
    return contains(part -> part instanceof Invocation call && call.isRandom());
  }

  /** The variables that this bound expression reads from its row. */
  default Set<Variable> reads() {
    Set<Variable> reads = new LinkedHashSet<>();
    for (Expr child : children()) {
      reads.addAll(child.reads());
    }
    switch (this) {
      case Variable variable -> reads.add(variable);
      case Comprehension it -> reads.removeAll(it.item().reads());
      case Reduce it -> {
        reads.removeAll(it.item().reads());
        reads.removeAll(it.total().reads());
      }
      case Subquery it -> it.steps().forEach(step -> step.defines().forEach(reads::remove));
      default -> {}
    }
    return reads;
  }

  /** The conditions that an AND joins, or else just this. */
  default List<Expr> conjuncts() {
    return this instanceof Binary both && both.operator() == BinaryOp.AND
        ? Stream.concat(both.left().conjuncts().stream(), both.right().conjuncts().stream())
            .toList()
        : List.of(this);
  }

  /** Those that are not null. */
  static List<Expr> present(@Nullable Expr... parts) {
    List<Expr> present = new ArrayList<>();
    for (Expr part : parts) {
      if (part != null) {
        present.add(part);
      }
    }
    return present;
  }
}
