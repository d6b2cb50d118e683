package org.kithdb.error;

/**
 * An open transaction overlapped another, which changed something that it had been told. It was
 * rolled back and changed nothing. Run it again from its start.
 */
public final class ConflictException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public ConflictException(String message) {
    super(message);
  }
}
