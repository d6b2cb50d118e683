package org.kithdb.internal.bench.runner;

/** How a worker runs complex reads, each with its chain of short reads. */
interface Reads {
  /** Starts a chain, and returns when the worker may take another task. */
  void start(Read complex) throws InterruptedException;

  /** Returns when all chains have ended, and are in the worker's tally. */
  void finish() throws InterruptedException;
}
