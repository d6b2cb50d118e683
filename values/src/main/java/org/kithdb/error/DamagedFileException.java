package org.kithdb.error;

/** A database file is missing, cut short, altered or from another database. Nothing was changed. */
public final class DamagedFileException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public DamagedFileException(String message) {
    super(message);
  }
}
