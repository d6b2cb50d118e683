package org.kithdb.internal.cypher.ast;

import java.util.List;

/** What a node's labels, or an edge's type, must be. */
public sealed interface LabelExpression {

  record Named(String name) implements LabelExpression {}

  /** {@code %} */
  record Wildcard() implements LabelExpression {}

  /** {@code $all(names)} or {@code $any(names)}, of a string or a list of them. */
  record Dynamic(Expr names, boolean all) implements LabelExpression {}

  record Not(LabelExpression operand) implements LabelExpression {}

  record And(List<LabelExpression> operands) implements LabelExpression {}

  record Or(List<LabelExpression> operands) implements LabelExpression {}

  /** The parts that must all hold. */
  default List<LabelExpression> conjuncts() {
    return this instanceof And it
        ? it.operands().stream().flatMap(operand -> operand.conjuncts().stream()).toList()
        : List.of(this);
  }

  /** The parts of which one must hold. */
  default List<LabelExpression> disjuncts() {
    return this instanceof Or it
        ? it.operands().stream().flatMap(operand -> operand.disjuncts().stream()).toList()
        : List.of(this);
  }

  /** Whether it only lists names that must all be there, so that a write can make it true. */
  default boolean isDefinite() {
    return conjuncts().stream()
        .allMatch(part -> part instanceof Named || (part instanceof Dynamic it && it.all()));
  }

  /** The expressions that compute its dynamic names. */
  default List<Expr> inputs() {
    return switch (this) {
      case Named _, Wildcard _ -> List.of();
      case Dynamic it -> List.of(it.names());
      case Not it -> it.operand().inputs();
      case And it -> it.operands().stream().flatMap(part -> part.inputs().stream()).toList();
      case Or it -> it.operands().stream().flatMap(part -> part.inputs().stream()).toList();
    };
  }

  /** What a pattern that names none asks. */
  static LabelExpression anything() {
    return new And(List.of());
  }

  /** The plain names among some parts, without repeats. */
  static List<String> namesIn(List<LabelExpression> parts) {
    return parts.stream()
        .filter(Named.class::isInstance)
        .map(part -> ((Named) part).name())
        .distinct()
        .toList();
  }

  static boolean areNames(List<LabelExpression> parts) {
    return parts.stream().allMatch(Named.class::isInstance);
  }
}
