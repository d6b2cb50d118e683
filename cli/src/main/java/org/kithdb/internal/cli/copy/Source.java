package org.kithdb.internal.cli.copy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.bolt.DriverValues;
import org.kithdb.loader.Progress;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Value;

/** The graph to copy, as one transaction reads it. No statement holds a name from the graph. */
record Source(Transaction tx) {
  private static final int ROWS_PER_REPORT = 4096;

  private interface RowReader {
    void read(Record row) throws IOException;
  }

  Counts counts() {
    return Counts.of(
        statement ->
            tx.run(statement).stream()
                .map(
                    row ->
                        row.values().stream()
                            .<@Nullable Object>map(DriverValues::toKith)
                            .toList()));
  }

  /**
   * Leaves out the indexes that constraints bring, and Neo4j's own for labels and types. Point
   * indexes come last, so that a range index on the same property keeps its name.
   */
  List<SchemaRule> rules() {
    String indexes =
        """
        SHOW INDEXES YIELD name, type, owningConstraint, createStatement
        WHERE owningConstraint IS NULL AND type <> 'LOOKUP'
        RETURN name, createStatement ORDER BY type = 'POINT', name""";
    return Stream.concat(
            rules(true, "SHOW CONSTRAINTS YIELD name, createStatement").stream(),
            rules(false, indexes).stream())
        .toList();
  }

  private List<SchemaRule> rules(boolean areConstraints, String listing) {
    return tx.run(listing)
        .list(
            row -> new SchemaRule(areConstraints, row.get(0).asString(), row.get(1).asString("")));
  }

  /** Numeric ids join the edges to the nodes, since they take less room than element ids. */
  void readInto(Spool spool, Progress progress) throws IOException {
    read(
        "node",
        "MATCH (n) RETURN id(n), labels(n), properties(n)",
        row -> spool.addNode(row.get(0).asLong(), row.get(1).asList(Value::asString), last(row)),
        progress);
    read(
        "relationship",
        "MATCH (a)-[r]->(b) RETURN id(r), id(a), type(r), id(b), properties(r)",
        row ->
            spool.addEdge(
                row.get(1).asLong(), row.get(2).asString(), row.get(3).asLong(), last(row)),
        progress);
  }

  private static Map<String, Object> last(Record row) {
    return DriverValues.properties(row.get(row.size() - 1));
  }

  private void read(String kind, String statement, RowReader reader, Progress progress)
      throws IOException {
    long rows = 0;
    for (Result result = tx.run(statement); result.hasNext(); ) {
      Record row = result.next();
      try {
        reader.read(row);
      } catch (KithException unfit) {
        throw new KithException(
            "The %s with id %s cannot be copied. %s"
                .formatted(kind, row.get(0), unfit.getMessage()),
            unfit);
      }
      if (++rows % ROWS_PER_REPORT == 0) {
        progress.advance(ROWS_PER_REPORT);
      }
    }
    progress.advance(rows % ROWS_PER_REPORT);
  }
}
