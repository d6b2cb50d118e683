package org.kithdb.error;

import org.jspecify.annotations.Nullable;

/** A failure that is not a bug in Kith. Its message is written for the user. */
public class KithException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates a failure with no underlying cause. */
  public KithException(String message) {
    super(message);
  }

  /** Creates a failure that {@code cause} led to. */
  public KithException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
