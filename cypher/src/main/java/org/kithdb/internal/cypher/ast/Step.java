package org.kithdb.internal.cypher.ast;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bound clause, or a part of one: something done to a stream of rows. */
public sealed interface Step {
  /**
   * Extends each row by every match. Labels, inline properties and WHERE are all conditions.
   *
   * @param nodes the {@code NODE}s of the pattern that the row does not have yet
   * @param known those that it has, any of which may be null and then matches nothing
   */
  record Match(
      List<Variable> nodes,
      List<Variable> known,
      List<Link> links,
      List<Expr> conditions,
      boolean optional)
      implements Step {}

  record Unwind(Expr list, Variable item) implements Step {}

  /** Assigning to a {@code NODE} or an {@code EDGE} checks the value's type. */
  record Let(Variable variable, Expr value) implements Step {}

  record Filter(Expr condition) implements Step {}

  /** A row for each group, with only the keys and the results. DISTINCT has no aggregations. */
  record Aggregate(List<Variable> keys, List<Aggregation> aggregations) implements Step {}

  record Aggregation(Variable result, Expr.Invocation call) {}

  record Sort(List<SortKey> keys) implements Step {}

  record SortKey(Expr value, boolean descending) {}

  /** SKIP and LIMIT, which read only parameters. */
  record Page(@Nullable Expr skip, @Nullable Expr limit) implements Step {}

  /** A procedure's call, with all its arguments. Yields map a column's position to a variable. */
  record Call(Callable procedure, List<Expr> arguments, Map<Integer, Variable> yields)
      implements Step {}

  /**
   * Runs each branch from each row, and copies its outputs to the results: UNION ALL, or CALL.
   *
   * @param optional whether a row for which no branch gives any goes on with null results
   */
  record Union(List<Branch> branches, List<Variable> results, boolean optional) implements Step {}

  record Branch(List<Step> steps, List<Variable> outputs) {}

  /** Runs steps from each row for what they write, and passes the row on once. */
  record ForEach(List<Step> steps) implements Step {}

  /** A step that changes the graph. */
  sealed interface Update extends Step {}

  /** Creates the nodes in order, then the edges. */
  record Create(List<NewNode> nodes, List<NewEdge> edges) implements Update {}

  /** Each of the dynamic labels is a string or a list of them. */
  record NewNode(
      Variable node, List<String> labels, List<Expr> dynamicLabels, @Nullable Expr properties) {}

  record NewEdge(
      Variable source, Variable edge, Expr type, Variable target, @Nullable Expr properties) {}

  /** The match and the creation assign the same variables. */
  record Merge(Match match, Create create, List<Edit> onCreate, List<Edit> onMatch)
      implements Update {}

  record Edits(List<Edit> edits) implements Update {}

  record Delete(boolean detach, List<Expr> targets) implements Update {}

  /** Every expression that it evaluates, with the variables that it reads directly. */
  default List<Expr> inputs() {
    return switch (this) {
      case Match it ->
          join(
              join(it.known(), it.conditions()),
              all(
                  it.links(),
                  link ->
                      link.route() == null ? List.<Expr>of() : List.of(link.route().summary())));
      case Unwind it -> List.of(it.list());
      case Let it -> List.of(it.value());
      case Filter it -> List.of(it.condition());
      case Aggregate it ->
          join(it.keys(), it.aggregations().stream().map(Aggregation::call).toList());
      case Sort it -> it.keys().stream().map(SortKey::value).toList();
      case Page it -> Expr.present(it.skip(), it.limit());
      case Call it -> it.arguments();
      case Union it -> all(it.branches(), branch -> join(inputs(branch.steps()), branch.outputs()));
      case ForEach it -> inputs(it.steps());
      case Create it ->
          join(
              all(it.nodes(), node -> join(node.dynamicLabels(), Expr.present(node.properties()))),
              all(
                  it.edges(),
                  edge ->
                      Expr.present(edge.source(), edge.target(), edge.type(), edge.properties())));
      case Merge it ->
          join(
              inputs(List.of(it.match(), it.create())),
              all(join(it.onCreate(), it.onMatch()), Edit::inputs));
      case Edits it -> all(it.edits(), Edit::inputs);
      case Delete it -> it.targets();
    };
  }

  static List<Expr> inputs(List<Step> steps) {
    return all(steps, step -> step.inputs());
  }

  /** Every variable that it or a step inside it assigns. */
  default List<Variable> defines() {
    return switch (this) {
      case Match it -> join(it.nodes(), it.links().stream().map(Link::edge).toList());
      case Unwind it -> List.of(it.item());
      case Let it -> List.of(it.variable());
      case Aggregate it -> it.aggregations().stream().map(Aggregation::result).toList();
      case Call it -> List.copyOf(it.yields().values());
      case Union it -> join(it.results(), all(all(it.branches(), Branch::steps), Step::defines));
      case ForEach it -> all(it.steps(), Step::defines);
      case Create it ->
          join(
              it.nodes().stream().map(NewNode::node).toList(),
              it.edges().stream().map(NewEdge::edge).toList());
      case Merge it -> it.match().defines();
      case Filter _, Sort _, Page _, Edits _, Delete _ -> List.of();
    };
  }

  /** The variables that it reads from its incoming row. */
  default Set<Variable> reads() {
    Set<Variable> reads = new LinkedHashSet<>();
    inputs().forEach(input -> reads.addAll(input.reads()));
    defines().forEach(reads::remove);
    return reads;
  }

  default boolean writes() {
    return switch (this) {
      case Update _ -> true;
      case Call it -> it.procedure().writes();
      case Union it -> all(it.branches(), Branch::steps).stream().anyMatch(Step::writes);
      case ForEach it -> it.steps().stream().anyMatch(Step::writes);
      default -> false;
    };
  }

  /** Whether it is or holds a DELETE. */
  default boolean deletes() {
    return switch (this) {
      case Delete _ -> true;
      case Union it -> all(it.branches(), Branch::steps).stream().anyMatch(Step::deletes);
      case ForEach it -> it.steps().stream().anyMatch(Step::deletes);
      default -> false;
    };
  }

  private static <T> List<T> join(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  private static <S, T> List<T> all(List<S> owners, Function<S, List<T>> parts) {
    return owners.stream().flatMap(owner -> parts.apply(owner).stream()).toList();
  }
}
