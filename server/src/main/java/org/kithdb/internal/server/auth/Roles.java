package org.kithdb.internal.server.auth;

import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.server.Role;

/** The check of a user's role. */
public final class Roles {
  private Roles() {}

  /** Refuses, with {@link ErrorCode#FORBIDDEN}, unless {@code held} includes {@code needed}. */
  public static void require(Role held, Role needed) {
    if (held.compareTo(needed) < 0) {
      throw new CallException(
          ErrorCode.FORBIDDEN,
          "That needs the role %s, and this user's is %s.".formatted(needed, held));
    }
  }
}
