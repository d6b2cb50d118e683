package org.kithdb.internal.cypher.expression;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.query.QueryResult;

/** Runs queries on a database of its own for each test. */
abstract class OnADatabase {
  final Database db = Database.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  /** The first value of a query's result. */
  @Nullable Object value(String query) {
    return value(query, Map.of());
  }

  @Nullable Object value(String query, Map<String, ? extends @Nullable Object> parameters) {
    try (OpenWriteTx tx = db.beginWrite()) {
      QueryResult result = tx.query(query, parameters);
      tx.commit();
      return result.rows().isEmpty() ? null : result.rows().getFirst().getFirst();
    }
  }
}
