package org.kithdb.cypher;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.execute.Compilation;
import org.kithdb.internal.cypher.execute.Profile;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Assumptions;
import org.kithdb.internal.cypher.plan.CardinalityProbe;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.plan.Planner;
import org.kithdb.internal.cypher.plan.Statistics;
import org.kithdb.internal.cypher.plan.Warnings;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LooseEdges;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.query.QuerySummary;

/** A query, planned and compiled for one layout. */
final class Program {
  final List<Planned> plan;
  final List<String> warnings;
  private final Bound query;
  private final Stage stage;
  private final Map<CardinalityProbe, Integer> probes;
  private final Assumptions assumptions;
  private final boolean deletesInTurns;

  Program(Bound query, Frame frame, boolean optimized, @Nullable Profile profile) {
    this.query = query;
    Layout layout = frame.graph.layout();
    var statistics = new Statistics(frame, optimized);
    var planner =
        new Planner(
            statistics, query.source(), optimized, query.steps().stream().anyMatch(Step::writes));
    plan = planner.plan(query.steps(), Set.copyOf(query.outputs()), false);
    stage = new Compilation(planner, layout, optimized, profile).compile(plan);
    probes = statistics.probes();
    assumptions = statistics.assumptions();
    List<Step> deletions = query.steps().stream().filter(Step::deletes).toList();
    deletesInTurns =
        deletions.size() > 1 || deletions.stream().anyMatch(step -> !(step instanceof Step.Delete));
    warnings = Warnings.of(query.steps(), statistics);
  }

  /** Whether its names mean what they did, and the graph is about the size it was planned for. */
  boolean suits(Graph graph) {
    return assumptions.suit(graph);
  }

  boolean suitsParameters(Frame frame, Map<CardinalityProbe, Integer> measured) {
    for (Map.Entry<CardinalityProbe, Integer> probe : probes.entrySet()) {
      if (!measured
          .computeIfAbsent(probe.getKey(), it -> it.bucket(frame))
          .equals(probe.getValue())) {
        return false;
      }
    }
    return true;
  }

  QuerySummary run(Frame frame, Output output) {
    Sink start = stage.open(frame, output.sink(query, frame));
    if (deletesInTurns) {
      frame.looseEdges = new LooseEdges(frame.graph, frame.budget);
    }
    start.accept();
    start.finish();
    if (frame.looseEdges != null) {
      frame.looseEdges.requireAllDeleted();
    }
    return new QuerySummary(query.columns(), frame.changes.total(), List.of(), warnings);
  }
}
