package org.kithdb;

/** When a commit is acknowledged. */
public enum Durability {
  /** After the log is synced: the commit survives a power cut. */
  SYNCED,

  /**
   * After the log is written to the operating system: the commit survives a killed process, but a
   * power cut can lose it and leave the log unreadable. For measurements and disposable data.
   */
  UNSYNCED
}
