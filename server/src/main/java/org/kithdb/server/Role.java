package org.kithdb.server;

import java.util.Locale;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/** What a user may do. Each role includes those before it. */
public enum Role {
  /** Runs what only reads, and sees the schema and the metrics. */
  READER,
  /** Also changes the graph. */
  WRITER,
  /** Also takes backups and reloads plugins. */
  ADMIN;

  /** Refuses, with {@link ErrorCode#FORBIDDEN}, unless this role includes {@code needed}. */
  public void require(Role needed) {
    if (compareTo(needed) < 0) {
      throw new CallException(
          ErrorCode.FORBIDDEN,
          "That needs the role %s, and this user's is %s.".formatted(needed, this));
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
