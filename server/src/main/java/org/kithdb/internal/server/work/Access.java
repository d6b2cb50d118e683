package org.kithdb.internal.server.work;

/** What an open transaction may do. */
public enum Access {
  /** It reads a snapshot. */
  READ,
  /** It is the one writer from its start. */
  WRITE,
  /**
   * It reads a snapshot until its first call that writes, and is the one writer from then on. That
   * call must check that the earlier reads still hold.
   */
  WRITE_LATER
}
