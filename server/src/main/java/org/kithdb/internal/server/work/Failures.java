package org.kithdb.internal.server.work;

import io.netty.handler.codec.DecoderException;
import java.util.concurrent.CompletionException;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.error.CancelledException;
import org.kithdb.error.ConflictException;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;
import org.kithdb.error.ReadOnlyException;
import org.kithdb.error.SchemaException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.query.QueryException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what a failure means to a client. */
public final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  /** As the cause of a failure, marks a termination for the protocols that have a status for it. */
  public static final class Terminated extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Terminated() {
      super(null, null, false, false);
    }
  }

  private Failures() {}

  /** The code and the message to send. A bug is logged, and its details stay on the server. */
  public static CallException explain(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    Throwable cause = failure.getCause();
    return switch (failure) {
      case CallException known -> known;
      case CompletionException _, DecoderException _ when cause != null -> explain(cause);
      case BindingException _, DecoderException _ ->
          new CallException(ErrorCode.BAD_REQUEST, message);
      case QueryException mistake -> mistaken(mistake);
      case ConstraintException _ -> new CallException(ErrorCode.CONSTRAINT, message);
      case SchemaException _ -> new CallException(ErrorCode.SCHEMA, message);
      case LimitException _ -> new CallException(ErrorCode.LIMIT, message);
      case ReadOnlyException refusal -> forbidden(refusal);
      case CancelledException _ -> timeout();
      case ConflictException _ -> new CallException(ErrorCode.CONFLICT, message);
      case StorageException _ -> new CallException(ErrorCode.OUTCOME_UNKNOWN, message);
      case KithException _ -> new CallException(ErrorCode.FAILED, message);
      case OutOfMemoryError _ ->
          new CallException(ErrorCode.LIMIT, "The server ran out of memory for this call.");
      default -> {
        LOG.error("A call failed unexpectedly.", failure);
        yield new CallException(
            ErrorCode.INTERNAL, "The call failed unexpectedly. The server's log has the details.");
      }
    };
  }

  /** Keeps the mistake as the cause, for the protocols that tell its kind or its place. */
  private static CallException mistaken(QueryException mistake) {
    ErrorCode code =
        switch (mistake.kind()) {
          case CONSTRAINT -> ErrorCode.CONSTRAINT;
          case READ_ONLY -> ErrorCode.FORBIDDEN;
          default -> ErrorCode.BAD_REQUEST;
        };
    var failure = new CallException(code, String.valueOf(mistake.getMessage()));
    failure.initCause(mistake);
    return failure;
  }

  private static CallException forbidden(ReadOnlyException refusal) {
    var failure =
        new CallException(
            ErrorCode.FORBIDDEN,
            "This server is read-only, so nothing was changed. Send writes to another.");
    failure.initCause(refusal);
    return failure;
  }

  /** The refusal of a result that is too large. */
  public static CallException resultTooLarge(Limits limits) {
    return new CallException(
        ErrorCode.LIMIT,
        "The result is larger than the server's limit of %s bytes. Ask for less."
            .formatted(limits.resultBytes()));
  }

  /** The failure of a statement's temporary file. Unlike the log's, it has changed nothing. */
  public static CallException temporaryFile(StorageException failure) {
    return new CallException(ErrorCode.LIMIT, String.valueOf(failure.getMessage()));
  }

  /** The refusal of a request that is too large. */
  public static CallException requestTooLarge(int mostBytes) {
    return new CallException(
        ErrorCode.REQUEST_TOO_LARGE,
        "The request is larger than the server's limit of %s bytes. Send less at once."
            .formatted(mostBytes));
  }

  /** The end of a call that is out of time, or that its client has stopped. */
  public static CallException timeout() {
    return new CallException(ErrorCode.TIMEOUT, "The time limit passed. Nothing was changed.");
  }

  /** The end of a call or a transaction that TERMINATE TRANSACTIONS has named. */
  static CallException terminated() {
    var failure =
        new CallException(
            ErrorCode.FAILED,
            "The transaction was terminated by TERMINATE TRANSACTIONS. Nothing was changed.");
    failure.initCause(new Terminated());
    return failure;
  }

  /** The refusal of a write after the disk has failed. Anyone may see it, so it names no file. */
  public static CallException readOnly() {
    return new CallException(
        ErrorCode.UNAVAILABLE,
        "The database is read-only, because its disk is full or has failed. Nothing was changed."
            + " Fix the disk, and restart the server.");
  }

  /** The refusal of work that comes too late. */
  public static CallException shuttingDown() {
    return new CallException(
        ErrorCode.UNAVAILABLE, "The server is shutting down. Nothing was changed.");
  }
}
