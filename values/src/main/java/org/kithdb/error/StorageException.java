package org.kithdb.error;

import org.jspecify.annotations.Nullable;

/** The file system failed. A commit that ends this way may or may not be there after a reopen. */
public final class StorageException extends KithException {
  private static final long serialVersionUID = 1;

  /** Creates the failure from its message for the user and the file system's own error. */
  public StorageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
