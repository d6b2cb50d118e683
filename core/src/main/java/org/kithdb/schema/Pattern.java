package org.kithdb.schema;

import java.util.List;

/**
 * A small connected shape to find in the graph: what derived lists and counts are made from.
 *
 * {@snippet :
 * Pattern.node("buyer", "Customer").and("item", "Product").and("shop", "Shop")
 *     .edge("order", "buyer", "BOUGHT", "item")
 *     .edge("item", "SOLD_BY", "shop")
 * }
 *
 * <p>A <em>match</em> gives every variable a node or an edge; two variables may have the same one.
 * An undirected edge matches both ways round. A <em>field</em> of a match is a variable, meaning
 * its row, or {@code variable.property} for an {@code INT}, {@code LONG}, {@code DATE} or {@code
 * DATETIME}. Building from scratch scans the first step's edges, so put first the step from which
 * the others fan out least.
 *
 * @param variables the node variables
 * @param steps the edges between them, at most 16
 * @param conditions what else must hold
 */
public record Pattern(List<Variable> variables, List<Step> steps, List<Condition> conditions) {
  /**
   * A node of the pattern.
   *
   * @param name the variable
   * @param label its table
   */
  public record Variable(String name, String label) {}

  /**
   * An edge of the pattern.
   *
   * @param name the edge's variable, or empty
   * @param source the variable that it leaves
   * @param type its type
   * @param target the variable that it enters
   */
  public record Step(String name, String source, String type, String target) {}

  /** A test of a match. */
  public sealed interface Condition {}

  /**
   * A node bears an extra label, or lacks it.
   *
   * @param variable the node
   * @param label the label
   * @param present whether it must be there or must not
   */
  public record HasLabel(String variable, String label, boolean present) implements Condition {}

  /**
   * Two fields differ.
   *
   * @param left one field
   * @param right the other
   */
  public record Different(String left, String right) implements Condition {}

  /**
   * A field lies within bounds, both included. Null counts as 0.
   *
   * @param field the field
   * @param min its least value
   * @param max its greatest value
   */
  public record Between(String field, long min, long max) implements Condition {}

  /** Copies the lists. */
  public Pattern {
    variables = List.copyOf(variables);
    steps = List.copyOf(steps);
    conditions = List.copyOf(conditions);
  }

  /** Starts a pattern with one node variable. */
  public static Pattern node(String name, String label) {
    return new Pattern(List.of(new Variable(name, label)), List.of(), List.of());
  }

  /** Adds a node variable. */
  public Pattern and(String name, String label) {
    return new Pattern(Lists.with(variables, new Variable(name, label)), steps, conditions);
  }

  /** Adds an edge between two node variables. */
  public Pattern edge(String source, String type, String target) {
    return edge("", source, type, target);
  }

  /** Adds an edge that has a variable of its own. */
  public Pattern edge(String name, String source, String type, String target) {
    return new Pattern(
        variables, Lists.with(steps, new Step(name, source, type, target)), conditions);
  }

  /** Requires a node to bear an extra label. */
  public Pattern withLabel(String variable, String label) {
    return where(new HasLabel(variable, label, true));
  }

  /** Requires a node to lack an extra label. */
  public Pattern withoutLabel(String variable, String label) {
    return where(new HasLabel(variable, label, false));
  }

  /** Requires two fields to differ. */
  public Pattern different(String left, String right) {
    return where(new Different(left, right));
  }

  /** Requires a field to lie within bounds, both included. */
  public Pattern between(String field, long min, long max) {
    return where(new Between(field, min, max));
  }

  private Pattern where(Condition condition) {
    return new Pattern(variables, steps, Lists.with(conditions, condition));
  }
}
