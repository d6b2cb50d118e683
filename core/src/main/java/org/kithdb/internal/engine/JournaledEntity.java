package org.kithdb.internal.engine;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/**
 * A node or an edge of an {@link OpenWriteTransaction}. Each replay finds it again, and only what
 * the program has read of it must then be the same.
 *
 * @param <E> {@link Node} or {@link Edge}
 */
abstract class JournaledEntity<E extends Entity> {
  final JournaledCalls calls;
  final Supplier<E> live;
  private long id = Ids.NULL;

  private JournaledEntity(JournaledCalls calls, Supplier<E> live) {
    this.calls = calls;
    this.live = live;
  }

  /** What the running transaction knows an entity by. It refuses one of another transaction. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // Each wraps one of its own kind.
  static <E extends Entity> E unwrap(JournaledCalls calls, E entity) {
    return entity instanceof JournaledEntity<?> own && own.calls == calls
        ? (E) own.live.get()
        : entity;
  }

  static Entity wrap(JournaledCalls calls, Supplier<Entity> live, boolean isNode) {
    return isNode
        ? new OfNode(calls, () -> (Node) live.get())
        : new OfEdge(calls, () -> (Edge) live.get());
  }

  static <V extends @Nullable Object> List<Node> nodes(
      JournaledCalls calls, V value, BiFunction<GraphWriter, V, List<Node>> search) {
    return list(calls, value, search, live -> new OfNode(calls, live));
  }

  static <V extends @Nullable Object> List<Edge> edges(
      JournaledCalls calls, V value, BiFunction<GraphWriter, V, List<Edge>> search) {
    return list(calls, value, search, live -> new OfEdge(calls, live));
  }

  /** Takes the step that makes a list, and wraps each of its members. */
  static <V extends @Nullable Object, T> List<T> list(
      JournaledCalls calls,
      V value,
      BiFunction<GraphWriter, V, List<T>> search,
      Function<Supplier<T>, T> wrapper) {
    Supplier<List<T>> all = calls.open(value, search, it -> new JournaledCalls.Count(it.size()));
    return IntStream.range(0, all.get().size())
        .mapToObj(i -> wrapper.apply(() -> all.get().get(i)))
        .toList();
  }

  public final long id() {
    if (id == Ids.NULL) {
      id = calls.recall(() -> live.get().id());
    }
    return id;
  }

  public final int row() {
    return calls.writer.isOpen() ? calls.ask(_ -> live.get().row()) : live.get().row();
  }

  public final @Nullable Object get(String name) {
    return calls.ask(_ -> live.get().get(name));
  }

  public final Map<String, Object> properties() {
    return calls.ask(_ -> live.get().properties());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Entity that
        && id() == that.id()
        && live.get().equals(that instanceof JournaledEntity<?> it ? it.live.get() : that);
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(id());
  }

  @Override
  public final String toString() {
    long _ = id();
    return live.get().toString();
  }

  static final class OfNode extends JournaledEntity<Node> implements Node {
    OfNode(JournaledCalls calls, Supplier<Node> live) {
      super(calls, live);
    }

    @Override
    public NodeTable table() {
      return calls.writer.isOpen() ? calls.handle(_ -> live.get().table()) : live.get().table();
    }

    @Override
    public List<String> labels() {
      return calls.ask(_ -> live.get().labels());
    }

    @Override
    public List<Edge> edges(Direction direction, String... types) {
      String[] kept = types.clone();
      return edges(calls, direction, (_, _) -> live.get().edges(direction, kept));
    }

    @Override
    public List<Node> neighbours(Direction direction, String... types) {
      String[] kept = types.clone();
      return nodes(calls, direction, (_, _) -> live.get().neighbours(direction, kept));
    }
  }

  static final class OfEdge extends JournaledEntity<Edge> implements Edge {
    OfEdge(JournaledCalls calls, Supplier<Edge> live) {
      super(calls, live);
    }

    @Override
    public Relation table() {
      return calls.writer.isOpen() ? calls.handle(_ -> live.get().table()) : live.get().table();
    }

    @Override
    public String type() {
      return calls.ask(_ -> live.get().type());
    }

    @Override
    public Node source() {
      return nodes(calls, true, (_, _) -> List.of(live.get().source())).getFirst();
    }

    @Override
    public Node target() {
      return nodes(calls, true, (_, _) -> List.of(live.get().target())).getFirst();
    }
  }
}
