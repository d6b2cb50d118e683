package org.kithdb.internal.cypher.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.query.QueryResult;

/** An empty database, which must pass its check after each test. */
abstract class ProcedureFixture {
  final Database db = Database.inMemory();

  @AfterEach
  void checkAndClose() {
    try (db) {
      assertThat(db.check().faultCount()).isZero();
    }
  }

  QueryResult run(String query) {
    return db.write(tx -> tx.query(query));
  }

  String rows(String query) {
    return run(query).rows().toString();
  }

  void refuses(String query, String message) {
    assertThatThrownBy(() -> run(query))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(message);
  }
}
