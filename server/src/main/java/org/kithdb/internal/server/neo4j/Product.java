package org.kithdb.internal.server.neo4j;

import java.util.Objects;

/** What the server says that it is. Clients choose their dialect of Cypher by the version. */
public final class Product {
  public static final String NEO4J_VERSION = "5.26.0";
  public static final String NEO4J_EDITION = "community";

  public static final String KITH_VERSION =
      Objects.requireNonNullElse(
          Product.class.getPackage().getImplementationVersion(), "unpackaged");

  /**
   * Drivers hang up on a server whose name does not start with Neo4j's, and some parse the rest as
   * a version. So Kith's own stands where a semantic version has its build.
   */
  public static final String AGENT = "Neo4j/" + NEO4J_VERSION + "+Kith-" + KITH_VERSION;

  /** Any bookmark is met at once, so all can be the same. Clients only pass them back. */
  public static final String BOOKMARK = "kith";

  private Product() {}
}
