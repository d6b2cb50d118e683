package org.kithdb.client;

/** A call to a server failed. The message is written for the user. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;

  /** Creates the failure. */
  public CallException(ErrorCode code, String message) {
    super(message);
    this.code = code;
  }

  /** Why it failed. */
  public ErrorCode code() {
    return code;
  }
}
