package org.kithdb.internal.binding;

/** Values that do not fit a record. The message is written for whoever gave them. */
public final class BindingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message. */
  public BindingException(String message) {
    super(message);
  }
}
