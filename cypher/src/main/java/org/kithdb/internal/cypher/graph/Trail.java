package org.kithdb.internal.cypher.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;

/** A chain of edges that shares all but its last with the chain that it extends. */
public final class Trail {
  private final @Nullable Trail previous;
  private final long start;
  private final long edge;
  private final long end;
  private final int length;

  private Trail(@Nullable Trail previous, long start, long edge, long end, int length) {
    this.previous = previous;
    this.start = start;
    this.edge = edge;
    this.end = end;
    this.length = length;
  }

  /** The chain of no edges. */
  public static Trail at(long node) {
    return new Trail(null, node, Ids.NULL, node, 0);
  }

  public Trail extend(long edge, long node) {
    return new Trail(this, start, edge, node, length + 1);
  }

  /** This chain without its last edge. */
  public Trail previous() {
    return requireNonNull(previous);
  }

  public long lastEdge() {
    return edge;
  }

  public long end() {
    return end;
  }

  public int length() {
    return length;
  }

  /** Its edges from its start if {@code forward}, or else from its end. */
  public Edges edges(boolean forward) {
    return new Edges(this, forward);
  }

  /** The value of a variable-length link, which also knows the nodes along it. */
  public static final class Edges extends LazyList<EdgeRef> {
    private final Trail trail;
    private final boolean forward;

    private Edges(Trail trail, boolean forward) {
      super(trail.length);
      this.trail = trail;
      this.forward = forward;
    }

    /** The node that the list leads from. */
    public NodeRef start() {
      return new NodeRef(forward ? trail.start : trail.end);
    }

    /** The node that the list leads to. */
    public NodeRef end() {
      return new NodeRef(forward ? trail.end : trail.start);
    }

    /** The node that each edge leads to. */
    public List<NodeRef> ends() {
      return new LazyList<>(size()) {
        @Override
        protected List<NodeRef> make() {
          return each(step -> new NodeRef(forward ? step.end : step.previous().end));
        }
      };
    }

    @Override
    protected List<EdgeRef> make() {
      return each(step -> new EdgeRef(step.edge));
    }

    private <T> List<T> each(Function<Trail, T> item) {
      List<T> items = new ArrayList<>(size());
      for (Trail step = trail; step.length > 0; step = step.previous()) {
        items.add(item.apply(step));
      }
      return forward ? items.reversed() : items;
    }
  }
}
