package org.kithdb.acid.isolation;

/** People who know each other, in whichever database is being tested, however it is reached. */
interface Graph {
  Transaction beginRead();

  Transaction beginWrite();

  /** Whether {@link #beginWrite} waits for an open writer to end. */
  boolean writersQueue();
}
