package org.kithdb.error;

/**
 * A name that the schema lacks, a declaration that conflicts with it, or a value of the wrong type.
 */
public final class SchemaException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public SchemaException(String message) {
    super(message);
  }
}
