package org.kithdb.internal.cypher.plan;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.cypher.ast.Printer;
import org.kithdb.internal.cypher.ast.Step;

/** Puts an operator into words, for EXPLAIN and PROFILE. */
public record Description(String operator, String details) {
  private static final int MOST_NAMED = 12;

  public static Description of(Operator operator) {
    return switch (operator) {
      case Operator.Plain it -> of(it.step());
      case Operator.Barrier it -> new Description("Barrier", join(it.materializer()));
      case Operator.Sort it ->
          new Description(
              it.page() == null ? "Sort" : "Top",
              join(
                  it.keys(), key -> Printer.text(key.value()) + (key.descending() ? " DESC" : "")));
      case Operator.OrNull _ -> new Description("Optional", "");
      case Operator.Union it ->
          new Description(
              it.branches().size() == 1 ? "Subquery" : "Union", join(it.step().results()));
      case Operator.ForEach _ -> new Description("ForEach", "");
      case Operator.Deferred _ -> new Description("Match", "planned as it runs");
      case Operator.Filter it -> new Description("Filter", text(it.condition()));
      case Operator.Recheck it -> new Description("Recheck", join(it.conditions(), Printer::text));
      case Operator.EdgeScan it ->
          new Description("EdgeScan", Printer.text(it.link(), it.source()));
      case Operator.Intersect it ->
          new Description("Intersect", join(List.of(it.listed(), it.probed()), Description::text));
      case Operator.Scan it ->
          new Description(
              "Scan",
              it.node()
                  + (it.label() == null ? "" : ":" + it.label())
                  + " in "
                  + few(it.nodes().stream().map(LabelPredicate::table)));
      case Operator.Seek it ->
          new Description(
              "Seek",
              it.node()
                  + " by "
                  + properties(it)
                  + (it.isList() ? " IN " : " = ")
                  + Printer.text(it.value())
                  + it.others().stream()
                      .map(other -> ", " + other.key() + " = " + Printer.text(other.value()))
                      .collect(Collectors.joining()));

      case Operator.IdSeek it ->
          new Description("IdSeek", it.node() + " by " + Printer.text(it.value()));
      case Operator.EdgeSeek it ->
          new Description(
              "EdgeSeek",
              it.link().edge()
                  + " by "
                  + (it.byId() == null ? it.query() : Printer.text(it.byId().right())));
      case Operator.IndexSeek it -> new Description("IndexSeek", it.node() + " by " + it.query());
      case Operator.Expand it -> of("Expand", it.traversal());
      case Operator.ListScan it ->
          new Description(
              "ListScan",
              join(it.listMatch().outputs(), DerivedListMatch.Output::entity)
                  + " in "
                  + it.listMatch().name()
                  + (it.listMatch().owner() == null ? "" : " of " + it.listMatch().owner())
                  + (it.listMatch().range().isEmpty() ? "" : ", a range")
                  + (it.cutoff() == null ? "" : ", up to the top's cutoff"));
      case Operator.NodeCount it -> new Description("NodeCount", of(it.scan()).details());
      case Operator.EdgeCount it -> of("EdgeCount", it.traversal());
      case Operator.Degree it -> of("Degree", it.traversal());
      case Operator.Walk it -> of("Walk", it.traversal());
      case Operator.Reach it -> of("Reach", it.traversal());
      case Operator.Repeat it -> of("Repeat", it.traversal());
      case Operator.PathSearch it -> of("PathSearch", it.traversal());
      case Operator.Shortest it -> new Description("Shortest", text(it.traversal()));
    };
  }

  private static Description of(Step step) {
    return switch (step) {
      case Step.Let it ->
          new Description("Project", Printer.text(it.value()) + " AS " + it.variable());
      case Step.Unwind it ->
          new Description("Unwind", Printer.text(it.list()) + " AS " + it.item());
      case Step.Aggregate it ->
          new Description(
              it.aggregations().isEmpty() ? "Distinct" : "Aggregate",
              join(it.inputs(), Printer::text));
      case Step.Call it -> new Description("Call", it.procedure().name());
      case Step.Page it ->
          new Description(
              "Page",
              ((it.skip() == null ? "" : "SKIP " + Printer.text(it.skip()))
                      + (it.limit() == null ? "" : " LIMIT " + Printer.text(it.limit())))
                  .strip());
      case Step.Create _, Step.Merge _ ->
          new Description(step.getClass().getSimpleName(), join(step.defines()));
      case Step.Edits _ -> new Description("Set", join(step.reads()));
      default ->
          new Description(step.getClass().getSimpleName(), join(step.inputs(), Printer::text));
    };
  }

  private static Description of(String name, Traversal way) {
    return new Description(way.into() ? name + "Into" : name, text(way));
  }

  private static String text(Traversal way) {
    return Printer.text(way.link(), way.from());
  }

  private static String text(Condition condition) {
    return switch (condition) {
      case Condition.Test it -> Printer.text(it.expression());
      case Condition.Disjoint it -> it.first() + " and " + it.second() + " share no relationship";
      case Condition.Undeleted it -> it.node() + " is not deleted";
      case Condition.Within it ->
          it.cutoff().owner() + "." + it.cutoff().key() + " is within the top's cutoff";
    };
  }

  private static String properties(Operator.Seek seek) {
    return few(
        Stream.concat(
            seek.keys().stream(),
            seek.unkeyed().stream().map(nodes -> nodes.table() + "." + seek.key())));
  }

  private static String few(Stream<?> items) {
    List<?> all = items.toList();
    return all.size() <= MOST_NAMED
        ? join(all)
        : "%s and %d more".formatted(join(all.subList(0, MOST_NAMED)), all.size() - MOST_NAMED);
  }

  private static String join(Collection<?> items) {
    return join(items, item -> item);
  }

  private static <T> String join(Collection<T> items, Function<T, Object> text) {
    return items.stream().map(text).map(Object::toString).collect(Collectors.joining(", "));
  }
}
