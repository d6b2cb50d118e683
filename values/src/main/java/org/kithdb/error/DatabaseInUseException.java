package org.kithdb.error;

/** The database is already open, in this process or in another. */
public final class DatabaseInUseException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public DatabaseInUseException(String message) {
    super(message);
  }
}
