package org.kithdb;

/** One thread's part of a {@linkplain ReadTx#scan scan}: its cursors, and what it has gathered. */
@FunctionalInterface
public interface ScanWorker {
  /** Does the work for the numbers from {@code from} up to, but not including, {@code to}. */
  void visit(int from, int to);
}
