package org.kithdb.internal.bench.runner;

import java.util.concurrent.CompletionException;
import org.kithdb.client.CallException;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.interactive.Operation;

/** An operation failed, and so the run has no result. */
final class FailedOperationException extends KithException {
  private static final long serialVersionUID = 1;

  FailedOperationException(Operation operation, Record parameters, Throwable cause) {
    super(
        "The run stopped, because %s %s failed: %s".formatted(operation, parameters, why(cause)),
        cause);
  }

  private static String why(Throwable thrown) {
    if (thrown instanceof CompletionException && thrown.getCause() != null) {
      return why(thrown.getCause());
    }
    return thrown instanceof KithException || thrown instanceof CallException
        ? String.valueOf(thrown.getMessage())
        : thrown.toString();
  }
}
