package org.kithdb.internal.server.work;

/** What an open transaction may do. */
public enum Access {
  /** It reads a snapshot. */
  READ,
  /** It runs every call as a writer, and so is refused at once where nothing can be written. */
  WRITE,
  /** It reads a snapshot until its first call that writes. */
  WRITE_LATER
}
