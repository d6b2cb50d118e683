package org.kithdb.internal.server.bolt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.cypher.Statement;
import org.kithdb.internal.server.neo4j.Notification;
import org.kithdb.query.Changes;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QuerySummary;

/** What follows a result's last record. */
final class Summary {
  private Summary() {}

  static Map<String, Object> of(
      Statement statement, QuerySummary result, TransactionConfig config) {
    Map<String, Object> summary = new HashMap<>();
    summary.put("db", config.target().database());
    summary.put("type", type(statement, result));
    if (!result.changes().equals(Changes.NONE)) {
      summary.put("stats", counters(result.changes()));
    }
    if (!result.plan().isEmpty()) {
      boolean ran = result.plan().stream().anyMatch(step -> step.rows() != null);
      summary.put(ran ? "profile" : "plan", tree(result.plan(), 0));
    }
    List<Map<String, String>> notifications =
        result.warnings().stream()
            .map(Notification::of)
            .filter(config::wants)
            .map(Notification::fields)
            .toList();
    if (!notifications.isEmpty()) {
      summary.put("notifications", notifications);
    }
    return summary;
  }

  /** Tools ask for this by EXPLAIN, to learn whether a statement is safe to run. */
  private static String type(Statement statement, QuerySummary result) {
    if (statement.changesSchema()) {
      return "s";
    }
    if (!statement.isUpdating()) {
      return "r";
    }
    return result.columns().isEmpty() ? "w" : "rw";
  }

  private static Map<String, Long> counters(Changes changes) {
    Map<String, Long> counters = new HashMap<>();
    counters.put("nodes-created", changes.nodesCreated());
    counters.put("nodes-deleted", changes.nodesDeleted());
    counters.put("relationships-created", changes.edgesCreated());
    counters.put("relationships-deleted", changes.edgesDeleted());
    counters.put("properties-set", changes.propertiesSet());
    counters.put("labels-added", changes.labelsAdded());
    counters.put("labels-removed", changes.labelsRemoved());
    counters.put("indexes-added", changes.indexesAdded());
    counters.put("indexes-removed", changes.indexesRemoved());
    counters.put("constraints-added", changes.constraintsAdded());
    counters.put("constraints-removed", changes.constraintsRemoved());
    counters.values().removeIf(count -> count == 0);
    return counters;
  }

  /**
   * The last step is the root. A step's children are the step before it, and its inner plan. Either
   * may be an only child, so the steps of an inner plan say how deep they lie.
   */
  private static Map<String, Object> tree(List<PlanStep> steps, long depth) {
    Map<String, Object> root = Map.of();
    for (PlanStep step : steps) {
      List<Object> children = new ArrayList<>();
      if (!root.isEmpty()) {
        children.add(root);
      }
      if (!step.inner().isEmpty()) {
        children.add(tree(step.inner(), depth + 1));
      }
      root = new HashMap<>();
      root.put("operatorType", step.operator());
      Map<String, Object> arguments =
          new HashMap<>(Map.of("Details", step.details(), "EstimatedRows", step.estimatedRows()));
      if (depth > 0) {
        arguments.put("Depth", depth);
      }
      root.put("args", arguments);
      root.put("identifiers", List.of());
      root.put("children", children);
      if (step.rows() != null) {
        root.put("rows", step.rows());
        arguments.put("Rows", step.rows());
      }
      // Drivers read the first, and tools that print a plan the second.
      if (step.time() != null) {
        root.put("time", step.time().toNanos());
        arguments.put("Time", step.time().toNanos());
      }
    }
    return root;
  }
}
