package org.kithdb.internal.server.neo4j;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.query.QueryException;

class StatusTest {
  @ParameterizedTest
  @CsvSource({
    "SEMANTIC, IndexAlreadyExists, ClientError.Schema.IndexAlreadyExists",
    "ARGUMENT, ExternalResourceFailed, ClientError.Statement.ExternalResourceFailed",
    "SEMANTIC, TransactionStartFailed, DatabaseError.Transaction.TransactionStartFailed",
    "PROCEDURE, ProcedureNotFound, ClientError.Procedure.ProcedureNotFound",
    "PROCEDURE, Other, ClientError.Procedure.ProcedureCallFailed",
    "SYNTAX, UndefinedVariable, ClientError.Statement.SyntaxError"
  })
  void detailThatNamesAStatusWinsOverTheKind(
      QueryException.Kind kind, String detail, String status) {
    assertThat(Status.of(Failures.explain(new QueryException(kind, detail, "No."))))
        .isEqualTo("Neo." + status);
  }
}
