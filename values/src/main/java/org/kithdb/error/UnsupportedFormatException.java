package org.kithdb.error;

/** A database file has a format version that this release cannot read. Nothing was changed. */
public final class UnsupportedFormatException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public UnsupportedFormatException(String message) {
    super(message);
  }
}
