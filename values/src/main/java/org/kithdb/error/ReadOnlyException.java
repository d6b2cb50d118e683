package org.kithdb.error;

/** A write was asked of a database that was opened read-only. Nothing was changed. */
public final class ReadOnlyException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the refusal from its message for the user. */
  public ReadOnlyException(String message) {
    super(message);
  }
}
