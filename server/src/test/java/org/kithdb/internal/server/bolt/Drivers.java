package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.kithdb.server.Served;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.SimpleQueryRunner;
import org.neo4j.driver.exceptions.Neo4jException;

/** The official Java driver, aimed at a test's server. */
public final class Drivers {
  /** Held, because a logger that is collected forgets its level. */
  private static final Logger LOG = Logger.getLogger("org.neo4j");

  static {
    LOG.setLevel(Level.OFF);
  }

  private Drivers() {}

  public static Driver connect(String url, Config config) {
    return GraphDatabase.driver(url, config);
  }

  static Driver connect(Served served) {
    return connect(served, "bolt", AuthTokens.none());
  }

  public static Driver connect(Served served, String scheme, AuthToken token) {
    return GraphDatabase.driver(
        served.server.boltUrl().orElseThrow().replace("bolt", scheme), token);
  }

  static long number(SimpleQueryRunner runner, String query) {
    return runner.run(query).single().get(0).asLong();
  }

  static long items(SimpleQueryRunner runner) {
    return number(runner, "MATCH (i:Item) RETURN count(i)");
  }

  static void assertFails(ThrowingCallable call, String status) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            Neo4jException.class,
            failure ->
                assertThat(failure.code()).as(failure.getMessage()).isEqualTo("Neo." + status));
  }
}
