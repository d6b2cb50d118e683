package org.kithdb.internal.value;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.Point;
import org.kithdb.query.Point.Crs;

/**
 * Makes points of the fields that Cypher's {@code point()} takes. Each refusal is an {@link
 * IllegalArgumentException} whose message is a clause that says why.
 */
public final class Points {
  /** By system, and then coordinate by coordinate. */
  static final Comparator<Point> ORDER =
      Comparator.<Point>comparingInt(point -> point.crs().srid())
          .thenComparingDouble(Point::x)
          .thenComparingDouble(Point::y)
          .thenComparingDouble(point -> Objects.requireNonNullElse(point.z(), 0.0));

  private static final Pattern MAP =
      Pattern.compile("(?is)\\{(.*)}|point\\s*+\\(\\s*+\\{(.*)}\\s*+\\)");
  private static final Pattern FIELD =
      Pattern.compile("(['\"]?)(\\w++)\\1\\s*+:\\s*+(['\"]?)([\\w.+-]++)\\3");

  /** The fields of which a point can be made. */
  public static final Set<String> KEYS =
      Set.of("x", "y", "z", "longitude", "latitude", "height", "crs", "srid");

  private Points() {}

  /** Keys may be in any case, and those that no point has are ignored. */
  public static Point of(Map<?, ?> given) {
    Map<String, Object> fields = new HashMap<>();
    given.forEach((key, value) -> fields.put(String.valueOf(key).toLowerCase(Locale.ROOT), value));
    boolean geographic = !(fields.containsKey("x") && fields.containsKey("y"));
    if (geographic && !(fields.containsKey("longitude") && fields.containsKey("latitude"))) {
      throw new IllegalArgumentException("a point needs x and y, or longitude and latitude");
    }
    String third = geographic && !fields.containsKey("z") ? "height" : "z";
    Double z = fields.containsKey(third) ? Double.valueOf(number(fields, third)) : null;
    Crs crs = system(fields);
    if (crs == null && geographic) {
      crs = z == null ? Crs.WGS_84 : Crs.WGS_84_3D;
    } else if (crs == null) {
      crs = z == null ? Crs.CARTESIAN : Crs.CARTESIAN_3D;
    } else if (geographic && !crs.isGeographic()) {
      throw new IllegalArgumentException("a point in " + crs + " has no longitude and latitude");
    }
    return new Point(
        crs,
        number(fields, geographic ? "longitude" : "x"),
        number(fields, geographic ? "latitude" : "y"),
        z);
  }

  /** The fields of which {@link #of} makes a point again. */
  public static Map<String, Object> fields(Point point) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("x", point.x());
    fields.put("y", point.y());
    if (point.z() != null) {
      fields.put("z", point.z());
    }
    fields.put("crs", point.crs().toString());
    return fields;
  }

  private static double number(Map<String, Object> fields, String key) {
    if (fields.get(key) instanceof Number number) {
      return number.doubleValue();
    }
    throw new IllegalArgumentException(
        "%s must be a number, but is %s".formatted(key, Values.quote(fields.get(key))));
  }

  private static @Nullable Crs system(Map<String, Object> fields) {
    Object srid = fields.get("srid");
    Crs numbered = null;
    if (srid instanceof Number number && number.longValue() == number.doubleValue()) {
      numbered = Crs.of(number.longValue());
    } else if (srid != null) {
      throw new IllegalArgumentException(
          "the srid must be an integer, but is " + Values.quote(srid));
    }
    Object name = fields.get("crs");
    if (name == null) {
      return numbered;
    }
    Crs named = named(name);
    if (numbered != null && numbered != named) {
      throw new IllegalArgumentException("the srid and the crs name different systems");
    }
    return named;
  }

  /** The system of a name, in any case. */
  public static Crs named(Object name) {
    for (Crs crs : Crs.values()) {
      if (name instanceof String text && text.equalsIgnoreCase(crs.toString())) {
        return crs;
      }
    }
    throw new IllegalArgumentException(
        "the crs must be cartesian, cartesian-3d, wgs-84 or wgs-84-3d, but is "
            + Values.quote(name));
  }

  /**
   * Reads {@code {x: 1, y: 2}}, with or without {@code point(...)} around it and quotes within.
   *
   * @param usual the system of a text that names none, or null to tell it from the keys
   */
  public static Point parse(String text, @Nullable Crs usual) {
    Matcher map = MAP.matcher(text.strip());
    if (!map.matches()) {
      throw notAPoint();
    }
    Map<String, Object> fields = new HashMap<>();
    for (String part : Objects.requireNonNullElse(map.group(1), map.group(2)).split(",", -1)) {
      Matcher field = FIELD.matcher(part.strip());
      if (!field.matches()) {
        throw notAPoint();
      }
      String key = field.group(2).toLowerCase(Locale.ROOT);
      if (!KEYS.contains(key)) {
        throw new IllegalArgumentException("a point has no field " + Values.quote(key));
      }
      if (fields.put(key, key.equals("crs") ? field.group(4) : decimal(field.group(4))) != null) {
        throw new IllegalArgumentException(key + " is given twice");
      }
    }
    if (usual != null && !fields.containsKey("srid")) {
      fields.putIfAbsent("crs", usual.toString());
    }
    return of(fields);
  }

  private static Object decimal(String text) {
    try {
      return Double.valueOf(text);
    } catch (NumberFormatException _) {
      throw new IllegalArgumentException(Values.quote(text) + " is not a number");
    }
  }

  private static IllegalArgumentException notAPoint() {
    return new IllegalArgumentException(
        "a point is written like {x: 3, y: 4} or {latitude: 59.9, longitude: 10.7}");
  }
}
