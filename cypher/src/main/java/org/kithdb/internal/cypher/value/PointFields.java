package org.kithdb.internal.cypher.value;

import java.util.Locale;
import org.kithdb.query.Point;
import org.kithdb.query.QueryException;

/** What {@code point.key} gives. */
public final class PointFields {
  private PointFields() {}

  /** A field, by its name in any case. One that the point lacks is refused. */
  public static Object read(Point point, String key) {
    boolean geographic = point.crs().isGeographic();
    Object field =
        switch (key.toLowerCase(Locale.ROOT)) {
          case "x" -> point.x();
          case "y" -> point.y();
          case "z" -> point.z();
          case "longitude" -> geographic ? point.x() : null;
          case "latitude" -> geographic ? point.y() : null;
          case "height" -> geographic ? point.z() : null;
          case "crs" -> point.crs().toString();
          case "srid" -> (long) point.crs().srid();
          default -> null;
        };
    if (field == null) {
      throw new QueryException(
          QueryException.Kind.ARGUMENT,
          "InvalidArgumentValue",
          "A point in %s has no field %s.".formatted(point.crs(), key));
    }
    return field;
  }
}
