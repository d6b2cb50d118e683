package org.kithdb.internal.cypher.show;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A server's transactions, as far as one user may see and end them. */
public interface TransactionMonitor {
  /** A server binds it while it runs a statement that needs it. */
  ScopedValue<TransactionMonitor> CURRENT = ScopedValue.newInstance();

  /** One transaction at one moment. Text that does not apply is empty. */
  record Entry(
      String transactionId,
      String currentQueryId,
      String protocol,
      String connectionId,
      String clientAddress,
      String username,
      String currentQuery,
      Instant startTime,
      String status,
      Duration elapsedTime) {}

  /** What came of a request to end a transaction, and whose that was. */
  record Termination(String username, String message) {}

  /** Oldest first. */
  List<Entry> list();

  /** Does not wait for it to stop. */
  Termination terminate(String transactionId);
}
