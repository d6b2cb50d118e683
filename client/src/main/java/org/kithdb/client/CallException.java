package org.kithdb.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call to a server failed. The message is written for the user. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;

  private final @Nullable String leader;

  /** Creates the failure. */
  public CallException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** Creates a failure that names the URL of a cluster's leader. */
  public CallException(ErrorCode code, String message, @Nullable String leader) {
    super(message);
    this.code = code;
    this.leader = leader;
  }

  /** Where to send a write that failed as {@link ErrorCode#NOT_LEADER}, if that is known. */
  public Optional<String> leader() {
    return Optional.ofNullable(leader);
  }

  /** Why it failed. */
  public ErrorCode code() {
    return code;
  }
}
