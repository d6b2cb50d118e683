package org.kithdb.acid.isolation;

/** People who know each other, in whichever database is being tested, however it is reached. */
interface Graph {
  Transaction beginRead();

  Transaction beginWrite();

  /** Whether a failure only means that the transaction should be run again. */
  boolean isConflict(RuntimeException failure);
}
