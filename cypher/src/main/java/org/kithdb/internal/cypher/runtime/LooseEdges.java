package org.kithdb.internal.cypher.runtime;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.query.QueryException;

/**
 * The edges that a DELETE without DETACH found on its nodes. The store cannot hold an edge with no
 * end, so each goes with its node, and the statement fails unless it goes on to delete that edge.
 */
public final class LooseEdges {
  private static final int BYTES_OF_ENTRY = 80;

  private final Graph graph;
  private final Budget budget;
  private final Map<Long, Supplier<QueryException>> refusals = new LinkedHashMap<>();
  private final Set<Long> detachedNodes = new HashSet<>();

  public LooseEdges(Graph graph, Budget budget) {
    this.graph = graph;
    this.budget = budget;
  }

  public void add(long edge, Supplier<QueryException> refusal) {
    budget.hold(BYTES_OF_ENTRY);
    refusals.put(edge, refusal);
  }

  /** Notes that a DELETE named an edge that had gone already. */
  public void deleted(long edge) {
    if (refusals.remove(edge) != null) {
      budget.release(BYTES_OF_ENTRY);
    }
  }

  /** Notes that a DETACH DELETE named a node, and so all the loose edges that it had. */
  public void detached(long node) {
    if (!refusals.isEmpty() && detachedNodes.add(node)) {
      budget.hold(BYTES_OF_ENTRY);
    }
  }

  /** Ends the statement. */
  public void requireAllDeleted() {
    refusals.forEach(
        (edge, refusal) -> {
          if (!detachedNodes.contains(graph.source(edge))
              && !detachedNodes.contains(graph.target(edge))) {
            throw refusal.get();
          }
        });
  }
}
