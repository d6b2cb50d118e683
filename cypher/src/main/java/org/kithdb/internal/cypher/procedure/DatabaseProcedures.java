package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.column;
import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import org.kithdb.internal.cypher.ast.Callable;

/** The procedures that name the product, the database and what it holds. */
final class DatabaseProcedures {
  /** Clients choose their dialect by it. A later one would make them send what Kith lacks. */
  private static final String NEO4J_VERSION = "5.26.0";

  private static final String BUILD = "/META-INF/maven/org.kithdb/kith-cypher/pom.properties";

  private DatabaseProcedures() {}

  static List<Callable> all() {
    return List.of(
        reading(
            "db.labels() (label STRING)", it -> column(Contents.labelCounts(it.graph).keySet())),
        reading(
            "db.relationshipTypes() (relationshipType STRING)",
            it -> column(Contents.typeCounts(it.graph).keySet())),
        reading(
            "db.propertyKeys() (propertyKey STRING)",
            it -> column(it.graph.schema.keyNames().distinct().sorted().toList())),
        reading("db.ping() (success BOOLEAN)", _ -> List.of(row(true))),
        reading(
            "db.info() (id STRING, name STRING, creationDate STRING)",
            it -> List.of(row(it.graph.schema.graphId().toString(), "neo4j", null))),
        // Kith's own name has a column, because some clients demand one row and one version.
        reading(
            "dbms.components() (name STRING, versions LIST, edition STRING, product STRING)",
            _ -> List.of(row("Neo4j Kernel", List.of(NEO4J_VERSION), "community", product()))));
  }

  private static String product() {
    var build = new Properties();
    try (InputStream in = DatabaseProcedures.class.getResourceAsStream(BUILD)) {
      if (in != null) {
        build.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "Kith " + build.getProperty("version", "(unpackaged)");
  }
}
