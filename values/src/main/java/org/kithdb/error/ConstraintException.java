package org.kithdb.error;

/** A change that the graph does not allow, such as a duplicate key or an edge to a missing node. */
public final class ConstraintException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user. */
  public ConstraintException(String message) {
    super(message);
  }
}
