package org.kithdb.internal.cypher.runtime;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.query.QueryException;

/**
 * The edges that a DELETE without DETACH found on its nodes. The statement fails unless it goes on
 * to delete them. The store cannot hold an edge with no end, so such a node stays, and later
 * clauses can match its edges. It goes with its last edge or, since its key and its unique values
 * must be free, together with its edges before the next write of another kind.
 */
public final class LooseEdges {
  private static final int BYTES_OF_ENTRY = 80;

  private final Graph graph;
  private final Budget budget;
  private final Map<Long, Supplier<QueryException>> refusals = new LinkedHashMap<>();
  private final SequencedMap<Long, Runnable> postponed = new LinkedHashMap<>();
  private final Set<Long> detachedNodes = new HashSet<>();

  public LooseEdges(Graph graph, Budget budget) {
    this.graph = graph;
    this.budget = budget;
  }

  /** Leaves a deleted node in the store, until {@link #settle} runs its removal. */
  public void postpone(long node, Runnable removal) {
    if (postponed.putIfAbsent(node, removal) == null) {
      budget.hold(BYTES_OF_ENTRY);
    }
  }

  public boolean isPostponed(long node) {
    return postponed.containsKey(node);
  }

  /** Notes that a node is leaving the store. */
  public void removing(long node) {
    if (postponed.remove(node) != null) {
      budget.release(BYTES_OF_ENTRY);
    }
  }

  /** Removes every postponed node with its edges. */
  public void settle() {
    while (!postponed.isEmpty()) {
      Map.Entry<Long, Runnable> first = postponed.firstEntry();
      removing(first.getKey());
      first.getValue().run();
    }
  }

  /** Notes an edge that went with its node. */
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
    settle();
    refusals.forEach(
        (edge, refusal) -> {
          if (!detachedNodes.contains(graph.source(edge))
              && !detachedNodes.contains(graph.target(edge))) {
            throw refusal.get();
          }
        });
  }
}
