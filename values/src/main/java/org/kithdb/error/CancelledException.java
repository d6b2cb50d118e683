package org.kithdb.error;

/** A transaction was cancelled or ran past its time limit. It changed nothing. */
public final class CancelledException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public CancelledException(String message) {
    super(message);
  }
}
