package org.kithdb.internal.cypher.value;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.value.ByteList;
import org.kithdb.internal.value.FloatList;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.QueryException;

/** Converts the values that enter a query from Java, and those that leave it. */
public final class Boundary {
  private static final int ITEM_BYTES = 8;
  private static final int ENTRY_BYTES = 48;
  private static final int COPY_BYTES = 96;

  private Boundary() {}

  /** Cypher's form of a parameter, or of what a procedure gave. Collections are copied. */
  public static @Nullable Object in(@Nullable Object value, Frame frame) {
    return in(value, frame, 0);
  }

  private static @Nullable Object in(@Nullable Object value, Frame frame, int depth) {
    if (value == null) {
      return null;
    }
    Object single = singleIn(value);
    if (single != null) {
      return single;
    }
    return switch (value) {
      case NodeRef _, EdgeRef _, PathRef _ -> value;
      case Node node -> node(node.id(), frame.graph);
      case NodeValue node -> node(node.id(), frame.graph);
      case Edge edge -> edge(edge.id(), frame.graph);
      case EdgeValue edge -> edge(edge.id(), frame.graph);
      case PathValue path ->
          new PathRef(
              path.nodes().stream().map(it -> node(it.id(), frame.graph)).toList(),
              path.edges().stream().map(it -> edge(it.id(), frame.graph)).toList());
      case Collection<?> items -> listIn(items, frame, Budget.deeper(depth));
      case Map<?, ?> map -> mapIn(map, frame, Budget.deeper(depth));
      case Record record -> mapIn(RecordShape.asMap(record), frame, Budget.deeper(depth));
      default -> arrayIn(value, frame, Budget.deeper(depth));
    };
  }

  private static @Nullable Object singleIn(Object value) {
    try {
      return QueryValues.fromJava(value);
    } catch (ArithmeticException _) {
      throw Errors.overflow("A BigInteger of " + ((BigInteger) value).bitLength() + " bits");
    } catch (DateTimeException _) {
      throw Errors.outOfRange(
          "The instant " + value + " is past the years that a datetime can have.");
    }
  }

  private static List<?> listIn(Collection<?> items, Frame frame, int depth) {
    return ListBuilder.map(items, item -> in(item, frame, depth), frame.budget);
  }

  private static List<?> arrayIn(Object array, Frame frame, int depth) {
    if (!array.getClass().isArray()) {
      throw new QueryException(
          QueryException.Kind.TYPE,
          "InvalidArgumentType",
          "Cypher has no value for a %s. Pass a number, a string, a boolean, a time, a point, a list or a map."
              .formatted(array.getClass().getName()));
    }
    return ListBuilder.map(
        Range.of(0, Array.getLength(array) - 1L, 1),
        i -> in(Array.get(array, i.intValue()), frame, depth),
        frame.budget);
  }

  private static Map<String, ?> mapIn(Map<?, ?> map, Frame frame, int depth) {
    Map<String, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(map.size());
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      frame.budget.tick();
      if (!(entry.getKey() instanceof String key)) {
        throw Errors.wrongType("A map needs strings as its keys", in(entry.getKey(), frame, depth));
      }
      copy.put(key, in(entry.getValue(), frame, depth));
    }
    return copy;
  }

  private static NodeRef node(long publicId, Graph graph) {
    long id = graph.tx.resolve(publicId);
    if (graph.layout().findTable(id) instanceof StoredNodes) {
      return new NodeRef(id);
    }
    throw missing("node", publicId);
  }

  private static EdgeRef edge(long publicId, Graph graph) {
    long id = graph.tx.resolve(publicId);
    if (id != Ids.NULL && !(graph.layout().table(id) instanceof StoredNodes)) {
      graph.holdsEdges = true;
      return new EdgeRef(id);
    }
    throw missing("relationship", publicId);
  }

  private static QueryException missing(String kind, long id) {
    return new QueryException(
        QueryException.Kind.ENTITY_NOT_FOUND,
        "DeletedEntityAccess",
        "The query was given the %s with id %d, which does not exist.".formatted(kind, id));
  }

  /**
   * A copy that outlives the transaction, held in the budget. What the statement has deleted comes
   * with no labels and no properties.
   */
  public static @Nullable Object out(@Nullable Object value, Frame frame) {
    return out(value, frame, 0);
  }

  private static @Nullable Object out(@Nullable Object value, Frame frame, int depth) {
    return switch (value) {
      case null -> null;
      case Long _, String _, ZonedDateTime _ -> held(value, frame.budget);
      case NodeRef node -> nodeOut(node, frame);
      case EdgeRef edge -> edgeOut(edge, frame);
      case PathRef path ->
          new PathValue(
              path.nodes().stream().map(it -> nodeOut(it, frame)).toList(),
              path.edges().stream().map(it -> edgeOut(it, frame)).toList());
      case ByteList bytes -> held(bytes, frame.budget).toByteArray();
      case FloatList floats -> held(floats, frame.budget);
      case List<?> list -> listOut(list, frame, Budget.deeper(depth));
      case Map<?, ?> map -> mapOut(map, frame, Budget.deeper(depth));
      default -> held(value, frame.budget);
    };
  }

  private static <T> T held(T value, Budget budget) {
    budget.hold(budget.sizeOf(value));
    return value;
  }

  private static List<?> listOut(List<?> list, Frame frame, int depth) {
    frame.budget.hold(COPY_BYTES + (long) ITEM_BYTES * list.size());
    @Nullable Object[] copy = new Object[list.size()];
    for (int i = 0; i < copy.length; i++) {
      frame.budget.tick();
      copy[i] = out(list.get(i), frame, depth);
    }
    return Collections.<@Nullable Object>unmodifiableList(Arrays.asList(copy));
  }

  private static Map<?, ?> mapOut(Map<?, ?> map, Frame frame, int depth) {
    frame.budget.hold(COPY_BYTES + (long) ENTRY_BYTES * map.size());
    Map<Object, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(map.size());
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      frame.budget.tick();
      copy.put(entry.getKey(), out(entry.getValue(), frame, depth));
    }
    return Collections.unmodifiableMap(copy);
  }

  private static NodeValue nodeOut(NodeRef node, Frame frame) {
    long id = node.id();
    return new NodeValue(
        frame.graph.tx.publicId(id),
        frame.graph.exists(id) ? frame.graph.labels(id) : List.of(),
        properties(id, frame));
  }

  private static EdgeValue edgeOut(EdgeRef edge, Frame frame) {
    Graph graph = frame.graph;
    long id = edge.id();
    return new EdgeValue(
        graph.tx.publicId(id),
        graph.type(id),
        graph.tx.publicId(graph.source(id)),
        graph.tx.publicId(graph.target(id)),
        properties(id, frame));
  }

  private static Map<String, Object> properties(long id, Frame frame) {
    frame.budget.hold(COPY_BYTES);
    if (!frame.graph.exists(id)) {
      return Map.of();
    }
    Map<String, Object> values = held(frame.graph.properties(id), frame.budget);
    values.replaceAll((_, value) -> QueryValues.toJava(value));
    return Collections.unmodifiableMap(values);
  }
}
