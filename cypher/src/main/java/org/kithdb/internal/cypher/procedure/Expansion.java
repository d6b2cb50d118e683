package org.kithdb.internal.cypher.procedure;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.routine.Config;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.RelationshipFilter;
import org.kithdb.internal.cypher.runtime.Budget;

/** The paths from some nodes, breadth first or depth first, each found when it is asked for. */
final class Expansion {
  private static final long BRANCH_BYTES = 96;
  private static final long VISIT_BYTES = 64;

  /** What may not repeat, and whether within one path or in the whole expansion. */
  enum Uniqueness {
    RELATIONSHIP_PATH,
    NODE_PATH,
    RELATIONSHIP_GLOBAL,
    NODE_GLOBAL,
    NONE
  }

  /** A path, which shares all but its last step with the one that it extends. */
  static final class Branch {
    final long node;
    private final @Nullable Branch parent;
    private final long edge;
    private final int length;

    /** The edges at its end, once it is being extended. */
    private long @Nullable [] edges;

    private int taken;

    /** It is held while it may be extended, and for each longer path that is held. */
    private int holders = 1;

    private Branch(@Nullable Branch parent, long edge, long node) {
      this.parent = parent;
      this.edge = edge;
      this.node = node;
      length = parent == null ? 0 : parent.length + 1;
    }

    PathRef path() {
      List<NodeRef> nodes = new ArrayList<>(length + 1);
      List<EdgeRef> along = new ArrayList<>(length);
      for (Branch step = this; step != null; step = step.parent) {
        nodes.add(new NodeRef(step.node));
        if (step.parent != null) {
          along.add(new EdgeRef(step.edge));
        }
      }
      return new PathRef(List.copyOf(nodes.reversed()), List.copyOf(along.reversed()));
    }
  }

  private final Graph graph;
  private final Budget budget;
  private final RelationshipFilter relationships;
  private final NodeFilter nodes;
  private final Uniqueness uniqueness;
  private final long minLevel;
  private final long maxLevel;
  private final boolean breadthFirst;
  private final Iterator<Long> starts;
  private final Deque<Branch> open = new ArrayDeque<>();
  private final Set<Long> visited = new HashSet<>();
  private long wanted;
  private long held;

  Expansion(List<Long> starts, Config config, Uniqueness uniqueness, Invocation call) {
    graph = call.graph;
    budget = call.budget;
    String types = config.string("relationshipFilter", "");
    if (config.get("sequence") != null
        || types.contains(",")
        || config.string("labelFilter", "").contains(",")) {
      throw call.unsupported("sequences of filters. Write a quantified path pattern");
    }
    relationships = new RelationshipFilter(types);
    nodes = new NodeFilter(config, graph);
    this.uniqueness = uniqueness;
    this.starts = starts.iterator();
    minLevel = config.integer("minLevel", 0);
    maxLevel = orNoLimit(config.integer("maxLevel", -1));
    wanted = orNoLimit(config.integer("limit", -1));
    breadthFirst = config.flag("bfs", true);
  }

  private static long orNoLimit(long limit) {
    return limit < 0 ? Long.MAX_VALUE : limit;
  }

  /** The next path, or null after the last. */
  @Nullable Branch next() {
    while (wanted > 0 && (starts.hasNext() || !open.isEmpty())) {
      budget.tick();
      Branch branch =
          starts.hasNext() && (breadthFirst || open.isEmpty())
              ? new Branch(null, Ids.NULL, starts.next())
              : extend(open.getFirst());
      if (branch != null && isUnique(branch) && admit(branch)) {
        wanted--;
        return branch;
      }
    }
    return null;
  }

  /** Extends the first open path by its next edge, or closes it. */
  private @Nullable Branch extend(Branch branch) {
    long[] edges = branch.edges;
    if (edges == null) {
      edges = relationships.edges(branch.node, graph);
      branch.edges = edges;
      hold((long) Long.BYTES * edges.length);
    }
    if (branch.taken < edges.length) {
      long edge = edges[branch.taken++];
      return new Branch(branch, edge, graph.otherEnd(edge, branch.node));
    }
    open.removeFirst();
    branch.edges = null;
    release((long) Long.BYTES * edges.length);
    for (Branch step = branch; step != null && --step.holders == 0; step = step.parent) {
      release(BRANCH_BYTES);
    }
    return null;
  }

  private boolean isUnique(Branch branch) {
    return switch (uniqueness) {
      case RELATIONSHIP_PATH -> !comesEarlier(branch, step -> step.edge == branch.edge);
      case NODE_PATH -> !comesEarlier(branch, step -> step.node == branch.node);
      case RELATIONSHIP_GLOBAL -> branch.parent == null || visit(branch.edge);
      case NODE_GLOBAL -> visit(branch.node);
      case NONE -> true;
    };
  }

  private boolean comesEarlier(Branch branch, Predicate<Branch> repeats) {
    for (Branch step = branch.parent; step != null; step = step.parent) {
      budget.tick();
      if (repeats.test(step)) {
        return true;
      }
    }
    return false;
  }

  private boolean visit(long id) {
    boolean isNew = visited.add(id);
    if (isNew) {
      hold(VISIT_BYTES);
    }
    return isNew;
  }

  /** Opens a path if it may go on, and returns whether it is a result. */
  private boolean admit(Branch branch) {
    NodeFilter.Verdict verdict =
        nodes.judge(branch.node, branch.length == 0, branch.length >= minLevel);
    if (verdict.continues() && branch.length < maxLevel) {
      hold(BRANCH_BYTES);
      if (branch.parent != null) {
        branch.parent.holders++;
      }
      if (breadthFirst) {
        open.addLast(branch);
      } else {
        open.addFirst(branch);
      }
    }
    return verdict.includes();
  }

  private void hold(long bytes) {
    budget.hold(bytes);
    held += bytes;
  }

  private void release(long bytes) {
    budget.release(bytes);
    held -= bytes;
  }

  /** Gives its memory back. */
  void close() {
    release(held);
  }
}
