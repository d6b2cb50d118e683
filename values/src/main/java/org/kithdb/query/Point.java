package org.kithdb.query;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A place in a plane, in space or on the earth.
 *
 * @param crs what the coordinates mean
 * @param x on the earth, the longitude in degrees, which is wrapped to between -180 and 180
 * @param y on the earth, the latitude in degrees, from -90 to 90
 * @param z null in two dimensions; on the earth, the height in metres
 */
@NullMarked
public record Point(Crs crs, double x, double y, @Nullable Double z) {
  /** A coordinate reference system. */
  public enum Crs {
    /** Longitude and latitude. */
    WGS_84(4326, "wgs-84", 2),
    /** Longitude, latitude and height. */
    WGS_84_3D(4979, "wgs-84-3d", 3),
    /** A plane. */
    CARTESIAN(7203, "cartesian", 2),
    /** Space. */
    CARTESIAN_3D(9157, "cartesian-3d", 3);

    private final int srid;
    private final String text;
    private final int dimensions;

    Crs(int srid, String text, int dimensions) {
      this.srid = srid;
      this.text = text;
      this.dimensions = dimensions;
    }

    /**
     * The system with this spatial reference identifier.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static Crs of(long srid) {
      for (Crs crs : values()) {
        if (crs.srid == srid) {
          return crs;
        }
      }
      throw new IllegalArgumentException(
          "the srid must be 4326, 4979, 7203 or 9157, but is " + srid);
    }

    /** Its spatial reference identifier. */
    public int srid() {
      return srid;
    }

    /** How many coordinates its points have: two or three. */
    public int dimensions() {
      return dimensions;
    }

    /** Whether its points are on the earth. */
    public boolean isGeographic() {
      return this == WGS_84 || this == WGS_84_3D;
    }

    /** Its name in Cypher, such as {@code wgs-84}. */
    @Override
    public String toString() {
      return text;
    }
  }

  /** Refuses coordinates that are not finite, or that the system does not have. */
  public Point {
    if (crs.dimensions() != (z == null ? 2 : 3)) {
      throw new IllegalArgumentException(
          "a point in %s has %d coordinates".formatted(crs, crs.dimensions()));
    }
    if (!Double.isFinite(x) || !Double.isFinite(y) || (z != null && !Double.isFinite(z))) {
      throw new IllegalArgumentException("a point's coordinates must be finite");
    }
    if (crs.isGeographic() && Math.abs(y) > 90) {
      throw new IllegalArgumentException("the latitude must be from -90 to 90, but is " + y);
    }
    if (crs.isGeographic() && Math.abs(x) > 180) {
      x = Math.IEEEremainder(x, 360);
    }
    // Adding zero turns a negative zero into a positive one, which equals would tell apart.
    x += 0.0;
    y += 0.0;
    z = z == null ? null : Double.valueOf(z + 0.0);
  }

  /** A point in a plane. */
  public static Point cartesian(double x, double y) {
    return new Point(Crs.CARTESIAN, x, y, null);
  }

  /** A point in space. */
  public static Point cartesian(double x, double y, double z) {
    return new Point(Crs.CARTESIAN_3D, x, y, z);
  }

  /** A point on the earth. The longitude comes first. */
  public static Point wgs84(double longitude, double latitude) {
    return new Point(Crs.WGS_84, longitude, latitude, null);
  }

  /** A point at a height above the earth, in metres. The longitude comes first. */
  public static Point wgs84(double longitude, double latitude, double height) {
    return new Point(Crs.WGS_84_3D, longitude, latitude, height);
  }

  /** The Cypher that makes it: {@code point({x: 3.0, y: 4.0, crs: 'cartesian'})}. */
  @Override
  public String toString() {
    return "point({x: "
        + x
        + ", y: "
        + y
        + (z == null ? "" : ", z: " + z)
        + ", crs: '"
        + crs
        + "'})";
  }
}
