package org.kithdb;

/**
 * A snapshot that stays open across calls, until it is closed. It may pass from thread to thread,
 * but serves one at a time. It blocks no writer; the memory that it keeps from being reused comes
 * back when it is closed.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface OpenReadTx extends ReadTx, AutoCloseable {
  /** Gives up the snapshot. Closing again does nothing. */
  @Override
  void close();
}
