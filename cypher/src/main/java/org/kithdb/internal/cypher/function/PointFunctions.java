package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.BOOLEAN;
import static org.kithdb.internal.cypher.ast.ValueType.EDGE;
import static org.kithdb.internal.cypher.ast.ValueType.FLOAT;
import static org.kithdb.internal.cypher.ast.ValueType.MAP;
import static org.kithdb.internal.cypher.ast.ValueType.NODE;
import static org.kithdb.internal.cypher.ast.ValueType.POINT;
import static org.kithdb.internal.cypher.function.Builtin.ANYTHING;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Points;
import org.kithdb.query.Point;
import org.kithdb.query.QueryException;

/** The functions of points. Points of different systems have no distance, and share no box. */
final class PointFunctions {
  /** The radius at the equator, in metres, as Neo4j has it. */
  private static final double EARTH_RADIUS = 6_378_140;

  private PointFunctions() {}

  static List<Builtin> all() {
    return List.of(
        Builtin.unary("point", EnumSet.of(MAP, NODE, EDGE), POINT, PointFunctions::point),
        Builtin.of(
            "point.distance",
            2,
            List.of(ANYTHING, ANYTHING),
            FLOAT,
            it ->
                (it.get(0) instanceof Point from && it.get(1) instanceof Point to)
                    ? distance(from, to)
                    : null),
        Builtin.of(
            "point.withinBBox",
            3,
            List.of(ANYTHING, ANYTHING, ANYTHING),
            BOOLEAN,
            it ->
                (it.get(0) instanceof Point point
                        && it.get(1) instanceof Point lowerLeft
                        && it.get(2) instanceof Point upperRight)
                    ? isWithin(point, lowerLeft, upperRight)
                    : null));
  }

  private static @Nullable Point point(Arguments arguments) {
    Map<?, ?> fields = arguments.get(0) instanceof Map<?, ?> map ? map : fieldsOf(arguments);
    if (fields.values().stream().anyMatch(Objects::isNull)) {
      return null;
    }
    try {
      return Points.of(fields);
    } catch (IllegalArgumentException e) {
      throw new QueryException(
          QueryException.Kind.ARGUMENT,
          "InvalidArgumentValue",
          "point() cannot make a point of this: " + e.getMessage() + ".");
    }
  }

  private static Map<String, Object> fieldsOf(Arguments entity) {
    Map<String, Object> fields = new HashMap<>();
    for (String key : Points.KEYS) {
      fields.compute(key, (_, _) -> entity.frame.graph.property(entity.id(0), key));
    }
    return fields;
  }

  /** On the earth: along a sphere at the mean height, and then by Pythagoras with the climb. */
  private static @Nullable Double distance(Point from, Point to) {
    if (from.crs() != to.crs()) {
      return null;
    }
    double level =
        from.crs().isGeographic()
            ? (EARTH_RADIUS + (height(from) + height(to)) / 2) * centralAngle(from, to)
            : Math.hypot(to.x() - from.x(), to.y() - from.y());
    return Math.hypot(level, height(to) - height(from));
  }

  private static double centralAngle(Point from, Point to) {
    double cosines = Math.cos(Math.toRadians(from.y())) * Math.cos(Math.toRadians(to.y()));
    // Rounding can take it past 1 between antipodes.
    double sum = Math.min(1, haversine(to.y() - from.y()) + cosines * haversine(to.x() - from.x()));
    return 2 * Math.atan2(Math.sqrt(sum), Math.sqrt(1 - sum));
  }

  private static double haversine(double degrees) {
    double sine = Math.sin(Math.toRadians(degrees) / 2);
    return sine * sine;
  }

  private static @Nullable Boolean isWithin(Point point, Point low, Point high) {
    if (point.crs() != low.crs() || point.crs() != high.crs()) {
      return null;
    }
    boolean crossesAntimeridian = point.crs().isGeographic() && low.x() > high.x();
    boolean withinX =
        crossesAntimeridian
            ? (point.x() >= low.x() || point.x() <= high.x())
            : isBetween(point.x(), low.x(), high.x());
    return withinX
        && isBetween(point.y(), low.y(), high.y())
        && isBetween(height(point), height(low), height(high));
  }

  private static boolean isBetween(double value, double low, double high) {
    return low <= value && value <= high;
  }

  private static double height(Point point) {
    return Objects.requireNonNullElse(point.z(), 0.0);
  }
}
