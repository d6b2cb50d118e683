package org.kithdb.internal.server.bolt;

import java.util.Optional;

/**
 * A version of Bolt that the server speaks, and what it has.
 *
 * @param hasUtc whether a zoned time counts its seconds in UTC, and not on its own clock. Bolt 5
 *     always does, and a client of 4.3 or 4.4 can ask for it by a <i>patch</i>.
 */
record Version(int major, int minor, boolean hasUtc) {
  static final Version NEWEST = of(5, 4);

  private static final int OLDEST_MAJOR = 4;

  /** Of both major versions. */
  private static final int NEWEST_MINOR = 4;

  static Version of(int major, int minor) {
    return new Version(major, minor, major >= 5);
  }

  /** The newest that an offer covers, which reaches {@code range} minor versions down. */
  static Optional<Version> newestOf(int major, int minor, int range) {
    return major >= OLDEST_MAJOR && major <= NEWEST.major && minor - range <= NEWEST_MINOR
        ? Optional.of(of(major, Math.min(minor, NEWEST_MINOR)))
        : Optional.empty();
  }

  boolean takesUtcPatch() {
    return !hasUtc && isAtLeast(4, 3);
  }

  Version withUtc() {
    return new Version(major, minor, true);
  }

  boolean hasRoute() {
    return isAtLeast(4, 3);
  }

  /** Whether ROUTE ends in a map, and not in the name of a database. */
  boolean hasRouteExtras() {
    return isAtLeast(4, 4);
  }

  boolean hasElementIds() {
    return isAtLeast(5, 0);
  }

  /** Whether a login is a message of its own, and not a part of HELLO. */
  boolean hasLogon() {
    return isAtLeast(5, 1);
  }

  boolean hasTelemetry() {
    return isAtLeast(5, 4);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }

  private boolean isAtLeast(int leastMajor, int leastMinor) {
    return major > leastMajor || (major == leastMajor && minor >= leastMinor);
  }
}
