package org.kithdb.internal.server.neo4j;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.error.ReadOnlyException;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.query.QueryException;

/**
 * The status codes by which drivers know failures. Drivers run a transaction again after a
 * TransientError, so that class is only for what changed nothing and may well succeed next time.
 */
public final class Status {
  public static final String TERMINATED = "Neo.ClientError.Transaction.Terminated";
  public static final String NO_DATABASE = "Neo.ClientError.Database.DatabaseNotFound";

  /** Drivers log in again after this one, and run a managed transaction again. */
  public static final String LOGIN_ENDED = "Neo.ClientError.Security.AuthorizationExpired";

  public static final String INVALID = "Neo.ClientError.Request.Invalid";

  private static final String STATEMENT = "Neo.ClientError.Statement.";

  /** The statuses that a {@link QueryException} asks for, by having their last word as detail. */
  private static final Map<String, String> BY_DETAIL =
      Stream.of(
              NO_DATABASE,
              "Neo.ClientError.Procedure.ProcedureCallFailed",
              "Neo.ClientError.Procedure.ProcedureNotFound",
              "Neo.ClientError.Schema.ConstraintAlreadyExists",
              "Neo.ClientError.Schema.ConstraintWithNameAlreadyExists",
              "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists",
              "Neo.ClientError.Schema.IndexAlreadyExists",
              "Neo.ClientError.Schema.IndexNotFound",
              "Neo.ClientError.Schema.IndexWithNameAlreadyExists",
              "Neo.ClientError.Statement.ExternalResourceFailed",
              "Neo.DatabaseError.Schema.ConstraintCreationFailed",
              "Neo.DatabaseError.Schema.ConstraintDropFailed",
              "Neo.DatabaseError.Schema.IndexDropFailed",
              "Neo.DatabaseError.Transaction.TransactionStartFailed")
          .collect(toUnmodifiableMap(it -> it.substring(it.lastIndexOf('.') + 1), it -> it));

  /** As the cause of a failure, a status that its {@link ErrorCode} is too coarse for. */
  private static final class Exact extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exact(String status) {
      super(status, null, false, false);
    }
  }

  private Status() {}

  public static String of(CallException failure) {
    return switch (failure.getCause()) {
      case Exact exact -> String.valueOf(exact.getMessage());
      case QueryException mistake -> BY_DETAIL.getOrDefault(mistake.detail(), of(mistake.kind()));
      case Failures.Terminated _ -> TERMINATED;
      case ReadOnlyException _ -> "Neo.ClientError.General.WriteOnReadOnlyAccessDatabase";
      case null, default -> of(failure.code());
    };
  }

  public static CallException exact(ErrorCode code, String status, String message) {
    var failure = new CallException(code, message);
    failure.initCause(new Exact(status));
    return failure;
  }

  /** A breach of the protocol. */
  public static CallException invalid(String message) {
    return new CallException(ErrorCode.BAD_REQUEST, message);
  }

  public static CallException unsupported(String values) {
    return exact(
        ErrorCode.BAD_REQUEST,
        of(QueryException.Kind.TYPE),
        "Kith takes no " + values + " as parameters.");
  }

  private static String of(QueryException.Kind kind) {
    return switch (kind) {
      case SYNTAX -> STATEMENT + "SyntaxError";
      case SEMANTIC -> STATEMENT + "SemanticError";
      case UNSUPPORTED -> STATEMENT + "UnsupportedOperationError";
      case PARAMETER_MISSING -> STATEMENT + "ParameterMissing";
      case TYPE -> STATEMENT + "TypeError";
      case ARGUMENT -> STATEMENT + "ArgumentError";
      case ARITHMETIC -> STATEMENT + "ArithmeticError";
      case ENTITY_NOT_FOUND -> STATEMENT + "EntityNotFound";
      case READ_ONLY -> STATEMENT + "AccessMode";
      case CONSTRAINT -> of(ErrorCode.CONSTRAINT);
      case PROCEDURE -> of(ErrorCode.FAILED);
    };
  }

  private static String of(ErrorCode code) {
    return switch (code) {
      case BAD_REQUEST, REQUEST_TOO_LARGE -> INVALID;
      case UNAUTHENTICATED -> "Neo.ClientError.Security.Unauthorized";
      case FORBIDDEN -> "Neo.ClientError.Security.Forbidden";
      case RATE_LIMITED -> "Neo.ClientError.Security.AuthenticationRateLimit";
      case NOT_FOUND -> "Neo.ClientError.Procedure.ProcedureNotFound";
      case FAILED -> "Neo.ClientError.Procedure.ProcedureCallFailed";
      case CONSTRAINT -> "Neo.ClientError.Schema.ConstraintValidationFailed";
      case SCHEMA -> of(QueryException.Kind.SEMANTIC);
      case LIMIT -> "Neo.ClientError.General.TransactionOutOfMemoryError";
      case TIMEOUT -> "Neo.ClientError.Transaction.TransactionTimedOut";
      case NOT_LEADER -> "Neo.ClientError.Cluster.NotALeader";
      case CONFLICT -> "Neo.TransientError.Transaction.Outdated";
      case OVERLOADED -> "Neo.TransientError.Request.NoThreadsAvailable";
      case UNAVAILABLE -> "Neo.TransientError.General.DatabaseUnavailable";
      case OUTCOME_UNKNOWN -> "Neo.DatabaseError.Transaction.TransactionCommitFailed";
      case INTERNAL -> "Neo.DatabaseError.General.UnknownError";
    };
  }
}
