package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Which variables the operators read and assign. */
public final class Dataflow {
  private Dataflow() {}

  /** The same plan, in which each operator knows what is read after it. */
  static List<Planned> withLiveness(List<Planned> plan, Set<Variable> outputs) {
    List<Planned> known = new ArrayList<>();
    Set<Variable> live = outputs;
    for (Planned planned : plan.reversed()) {
      Operator operator =
          planned.operator() instanceof Operator.OrNull it
              ? new Operator.OrNull(withLiveness(it.body(), live), it.variables())
              : planned.operator();
      known.add(new Planned(operator, planned.rows(), live));
      live = liveBefore(known.getLast());
    }
    return List.copyOf(known.reversed());
  }

  public static Set<Variable> liveBefore(Planned planned) {
    Set<Variable> reads = reads(planned.operator());
    if (planned.live().containsAll(reads)) {
      return planned.live();
    }
    reads.addAll(planned.live());
    return reads;
  }

  /** At least the variables that an operator reads from its incoming row. */
  public static Set<Variable> reads(Operator operator) {
    Set<Variable> reads = new HashSet<>();
    inputs(operator).forEach(input -> reads.addAll(input.reads()));
    return reads;
  }

  /** Whether a part of a match draws a random number. */
  public static boolean isRandom(Operator operator) {
    return switch (operator) {
      case Operator.Filter(Condition.Test(Expr test), var _) -> test.hasRandom();
      case Operator.OrNull it -> it.body().stream().anyMatch(inner -> isRandom(inner.operator()));
      case Operator.Walk it -> isRandom(it.traversal());
      case Operator.Reach it -> isRandom(it.traversal());
      case Operator.Shortest it when isRandom(it.traversal()) -> true;
      default -> inputs(operator).anyMatch(Expr::hasRandom);
    };
  }

  private static boolean isRandom(Traversal way) {
    return way.tests().stream().anyMatch(test -> test.condition().hasRandom());
  }

  private static Stream<? extends Expr> inputs(Operator operator) {
    return switch (operator) {
      case Operator.Plain it -> it.step().reads().stream();
      case Operator.Barrier it -> it.materializer().stream();
      case Operator.Sort it ->
          Stream.concat(it.materializer().stream(), it.keys().stream().map(Step.SortKey::value));
      case Operator.OrNull it -> it.body().stream().flatMap(inner -> inputs(inner.operator()));
      case Operator.Union it -> it.step().reads().stream();
      case Operator.ForEach it -> it.step().reads().stream();
      case Operator.Deferred it -> it.match().reads().stream();
      case Operator.Filter it -> it.condition().reads().stream();
      case Operator.Recheck it -> it.conditions().stream();
      case Operator.Scan _, Operator.EdgeScan _, Operator.NodeCount _, Operator.EdgeCount _ ->
          Stream.of();
      case Operator.Seek it -> Stream.concat(Stream.of(it.value()), values(it.others()));
      case Operator.IndexSeek it -> inputs(it.query());
      case Operator.IdSeek it -> Stream.of(it.value());
      case Operator.EdgeSeek it ->
          Stream.concat(
              Expr.present(it.byId(), it.link().left(), it.link().right()).stream(),
              Stream.ofNullable(it.query()).flatMap(Dataflow::inputs));
      case Operator.ListScan it ->
          Stream.of(
                  Stream.ofNullable(it.listMatch().owner()),
                  it.known().stream(),
                  values(it.listMatch().range()))
              .flatMap(inputs -> inputs);
      case Operator.Expand it -> inputs(it.traversal());
      case Operator.Intersect it -> Stream.of(it.listed().from(), it.probed().from());
      case Operator.Degree it -> inputs(it.traversal());
      case Operator.Walk it -> inputs(it.traversal());
      case Operator.Reach it -> inputs(it.traversal());
      case Operator.Repeat it -> inputs(it.traversal());
      case Operator.PathSearch it ->
          Stream.concat(inputs(it.traversal()), it.endConditions().stream());
      case Operator.Shortest it -> Stream.concat(inputs(it.traversal()), it.conditions().stream());
    };
  }

  private static Stream<Expr> values(List<Comparison> comparisons) {
    return comparisons.stream().map(Comparison::value);
  }

  private static Stream<Expr> inputs(IndexQuery query) {
    Stream<Comparison> bounds =
        Stream.concat(Stream.ofNullable(query.min()), Stream.ofNullable(query.max()));
    return Stream.concat(
        Stream.concat(query.leading().stream(), bounds).map(Comparison::value),
        Stream.ofNullable(query.prefix()));
  }

  private static Stream<Expr> inputs(Traversal way) {
    return Stream.<Stream<? extends Expr>>of(
            way.into() ? Stream.of(way.from(), way.to()) : Stream.of(way.from()),
            way.tests().stream().flatMap(test -> test.reads().stream()),
            Stream.ofNullable(way.link().route()).map(Route::summary))
        .flatMap(inputs -> inputs);
  }

  /** At least the variables that an operator assigns and that are read after it. */
  public static List<Variable> defines(Operator operator) {
    return switch (operator) {
      case Operator.Plain it -> it.step().defines();
      case Operator.OrNull it -> it.variables();
      case Operator.Union it -> it.step().results();
      case Operator.Deferred it -> it.match().defines();
      case Operator.Scan it -> List.of(it.node());
      case Operator.Seek it -> List.of(it.node());
      case Operator.IndexSeek it -> List.of(it.node());
      case Operator.IdSeek it -> List.of(it.node());
      case Operator.EdgeScan it -> List.of(it.source(), it.link().edge(), it.target());
      case Operator.EdgeSeek it ->
          Stream.of(
                  Stream.of(it.link().edge()),
                  Stream.of(it.link().left()).filter(_ -> !it.leftKnown()),
                  Stream.of(it.link().right()).filter(_ -> !it.rightKnown()))
              .flatMap(variables -> variables)
              .distinct()
              .toList();
      case Operator.ListScan it ->
          it.listMatch().outputs().stream()
              .map(DerivedListMatch.Output::entity)
              .filter(entity -> !it.known().contains(entity))
              .toList();
      case Operator.Expand it -> defines(it.traversal());
      case Operator.Walk it -> defines(it.traversal());
      case Operator.Reach it -> defines(it.traversal());
      case Operator.Shortest it -> defines(it.traversal());
      case Operator.Repeat it -> defines(it.traversal());
      case Operator.PathSearch it -> defines(it.traversal());
      case Operator.Intersect it ->
          List.of(it.listed().to(), it.listed().link().edge(), it.probed().link().edge());
      case Operator.Barrier _,
          Operator.Sort _,
          Operator.ForEach _,
          Operator.Filter _,
          Operator.Recheck _,
          Operator.Count _ ->
          List.of();
    };
  }

  private static List<Variable> defines(Traversal way) {
    return way.into() ? List.of(way.link().edge()) : List.of(way.to(), way.link().edge());
  }
}
