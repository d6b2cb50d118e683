package org.kithdb.internal.cypher.vector;

/** A generated loop that computes a {@link Term} for each row. */
interface Kernel {
  /**
   * Fills a vector that has been reset.
   *
   * @throws ArithmeticException where the closures would raise an error
   */
  void run(Vector[] arguments, int rows, Vector result);
}
