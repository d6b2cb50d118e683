package org.kithdb.error;

/** A stated limit of size or memory was reached. Nothing that was committed is affected. */
public final class LimitException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public LimitException(String message) {
    super(message);
  }
}
