package org.kithdb.server;

import java.util.Locale;

/** What a user may do. Each role includes those before it. */
public enum Role {
  /** Runs what only reads, and sees the schema and the metrics. */
  READER,
  /** Also changes the graph. */
  WRITER,
  /** Also takes backups and reloads plugins. */
  ADMIN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
