package org.kithdb.internal.cypher.runtime;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.replay.Tape;
import org.kithdb.query.QueryException;

/**
 * The one row of a running statement. Operators overwrite their own variables and pass it on, so a
 * row costs no object. Nodes and edges lie in {@link #ids}, and all else in {@link #values}.
 */
public final class Frame implements AutoCloseable {
  public final long[] ids;
  public final @Nullable Object[] values;
  public final Graph graph;
  public final Budget budget;
  public final ChangeCounts changes = new ChangeCounts();
  public Tuning tuning = Tuning.DEFAULT;

  /** Null unless one deletion may follow another. */
  public @Nullable LooseEdges looseEdges;

  /** The frame of the statement's own thread, if this is another's. */
  private @Nullable Frame parent;

  /** Whether a condition has failed on a row that went on. The threads of a statement share it. */
  private AtomicBoolean hasDeferredError = new AtomicBoolean();

  private @Nullable Object[] locals = new Object[8];
  private @Nullable Instant now;
  private final List<Runnable> atEnd = new ArrayList<>();

  public Frame(int slots, Graph graph, Budget budget) {
    ids = new long[slots];
    values = new Object[slots];
    this.graph = graph;
    this.budget = budget;
  }

  /**
   * A copy of this row for another thread of the statement, which reads through its own
   * transaction. This frame must stand still meanwhile, and must have been asked the {@linkplain
   * #now time}.
   */
  public Frame fork(ReadTx tx) {
    var fork = new Frame(ids.length, new Graph(tx), budget.fork(tx));
    System.arraycopy(ids, 0, fork.ids, 0, ids.length);
    System.arraycopy(values, 0, fork.values, 0, values.length);
    fork.parent = this;
    fork.tuning = tuning;
    fork.now = now;
    fork.hasDeferredError = hasDeferredError;
    fork.atEnd(fork.budget::close);
    return fork;
  }

  public boolean isFork() {
    return parent != null;
  }

  public void deferError() {
    hasDeferredError.set(true);
  }

  public boolean hasDeferredError() {
    return hasDeferredError.get();
  }

  public @Nullable Object get(Variable variable) {
    if (!variable.holdsId()) {
      return values[variable.slot()];
    }
    long id = ids[variable.slot()];
    if (id == Ids.NULL) {
      return null;
    }
    return variable.kind() == Variable.Kind.NODE ? new NodeRef(id) : new EdgeRef(id);
  }

  public void set(Variable variable, @Nullable Object value) {
    if (!variable.holdsId()) {
      values[variable.slot()] = value;
      return;
    }
    boolean isNode = variable.kind() == Variable.Kind.NODE;
    ids[variable.slot()] =
        switch (value) {
          case null -> Ids.NULL;
          case NodeRef node when isNode -> node.id();
          case EdgeRef edge when !isNode -> edge.id();
          default ->
              throw new QueryException(
                  QueryException.Kind.TYPE,
                  "InvalidArgumentType",
                  "%s stands for a %s in a pattern, but holds something else."
                      .formatted(variable, isNode ? "node" : "relationship"));
        };
  }

  /**
   * The first key of the worst row in the full top-k that is sorted by a property of this variable.
   */
  public @Nullable Object cutoff(Variable owner) {
    return values[owner.slot()];
  }

  /** Uses the place among the values that a node or an edge leaves free. */
  public void setCutoff(Variable owner, @Nullable Object key) {
    values[owner.slot()] = key;
  }

  /**
   * The statement's time, which stands still. It is in whole milliseconds, so a DATETIME holds it.
   */
  public Instant now() {
    if (now == null) {
      now = realTime();
    }
    return now;
  }

  /** The time in whole milliseconds. A statement that is repeated reads what it read before. */
  public static Instant realTime() {
    return Tape.draw(Instant.class, () -> Instant.ofEpochMilli(System.currentTimeMillis()));
  }

  /** This run's own object for a part of the plan, made on first use. */
  @SuppressWarnings("unchecked")
  public <T> T local(Local<T> local) {
    int index = local.index();
    if (index >= locals.length) {
      locals = Arrays.copyOf(locals, 2 * index);
    }
    Object value = locals[index];
    if (value == null) {
      value = local.maker().apply(this);
      locals[index] = value;
    }
    return (T) value;
  }

  /**
   * The object of the frame that this was forked from, if that has made one. It is only to read.
   */
  @SuppressWarnings("unchecked")
  public <T> @Nullable T inherited(Local<T> local) {
    return parent == null || local.index() >= parent.locals.length
        ? null
        : (T) parent.locals[local.index()];
  }

  /** Must come before a write other than a deletion. See {@link LooseEdges}. */
  public void settleDeletions() {
    if (looseEdges != null) {
      looseEdges.settle();
    }
  }

  /** Runs an action when the statement ends, however it does. */
  public void atEnd(Runnable action) {
    atEnd.add(action);
  }

  @Override
  public void close() {
    for (int i = atEnd.size() - 1; i >= 0; i--) {
      atEnd.get(i).run();
    }
    // A cached plan can still reach the frame that it was planned in.
    atEnd.clear();
    Arrays.fill(values, null);
    Arrays.fill(locals, null);
    looseEdges = null;
  }
}
