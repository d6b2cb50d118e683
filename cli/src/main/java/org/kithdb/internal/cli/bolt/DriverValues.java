package org.kithdb.internal.cli.bolt;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.Point;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Float32Vector;
import org.neo4j.driver.types.IsoDuration;
import org.neo4j.driver.types.MapAccessor;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Path;
import org.neo4j.driver.types.Relationship;
import org.neo4j.driver.types.TypeSystem;

/** Converts between the driver's values and Kith's. It sorts keys, whose order the driver loses. */
@SuppressWarnings("deprecation") // Kith's nodes and edges have numbers for ids.
public final class DriverValues {
  private static final TypeSystem TYPES = TypeSystem.getDefault();

  private DriverValues() {}

  /** The value as a query in this process would have given it. */
  public static @Nullable Object toKith(Value value) {
    if (value.hasType(TYPES.LIST())) {
      return list(value.values(), DriverValues::toKith);
    }
    if (value.type().equals(TYPES.MAP())) {
      Map<String, @Nullable Object> map = new TreeMap<>();
      value.keys().forEach(key -> map.put(key, toKith(value.get(key))));
      return map;
    }
    try {
      return switch (value.asObject()) {
        case null -> null;
        case Node node -> node(node);
        case Relationship edge -> edge(edge);
        case Path path -> path(path);
        case IsoDuration it ->
            CalendarDuration.of(it.months(), it.days(), it.seconds(), it.nanoseconds());
        case org.neo4j.driver.types.Point it -> point(it);
        case Float32Vector vector -> vector.toArray();
        case Object plain when ValueKind.of(plain) != null -> plain;
        default ->
            throw new KithException("Kith has no values of this " + value.type().name() + " type.");
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new KithException(
          "Kith cannot hold this %s: %s.".formatted(value.type().name(), e.getMessage()), e);
    }
  }

  /** The properties of a node or an edge, or a map of them. None is null. */
  public static Map<String, Object> properties(MapAccessor owner) {
    Map<String, Object> properties = new TreeMap<>();
    owner.keys().forEach(key -> properties.put(key, requireNonNull(toKith(owner.get(key)))));
    return properties;
  }

  /** The value as a parameter, if Bolt can send it. */
  public static Value toDriver(@Nullable Object value) {
    return switch (value) {
      case null -> Values.NULL;
      case List<?> list -> Values.value(list.stream().map(DriverValues::toDriver).toList());
      case Map<?, ?> map -> {
        Map<String, Value> sent = new LinkedHashMap<>();
        map.forEach((key, member) -> sent.put(String.valueOf(key), toDriver(member)));
        yield Values.value(sent);
      }
      case CalendarDuration it ->
          Values.isoDuration(it.months(), it.days(), it.seconds(), it.nanos());
      case Point(var crs, double x, double y, Double z) ->
          z == null ? Values.point(crs.srid(), x, y) : Values.point(crs.srid(), x, y, z);
      case BigInteger number ->
          throw new KithException(number + " is too large for an integer, which has 64 bits.");
      case NodeValue _, EdgeValue _, PathValue _ ->
          throw new KithException(
              "A server takes no node, edge or path as a parameter. Give an id, or properties.");
      default -> Values.value(value);
    };
  }

  private static NodeValue node(Node node) {
    return new NodeValue(node.id(), list(node.labels(), label -> label), properties(node));
  }

  private static EdgeValue edge(Relationship edge) {
    return new EdgeValue(
        edge.id(), edge.type(), edge.startNodeId(), edge.endNodeId(), properties(edge));
  }

  private static PathValue path(Path path) {
    return new PathValue(
        list(path.nodes(), DriverValues::node), list(path.relationships(), DriverValues::edge));
  }

  private static Point point(org.neo4j.driver.types.Point point) {
    Point.Crs crs = Point.Crs.of(point.srid());
    return new Point(
        crs, point.x(), point.y(), crs.dimensions() == 2 ? null : Double.valueOf(point.z()));
  }

  private static <T, R extends @Nullable Object> List<R> list(
      Iterable<T> members, Function<T, R> conversion) {
    List<R> list = new ArrayList<>();
    members.forEach(member -> list.add(conversion.apply(member)));
    return list;
  }
}
