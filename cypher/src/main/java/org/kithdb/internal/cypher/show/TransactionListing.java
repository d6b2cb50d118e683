package org.kithdb.internal.cypher.show;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.internal.replay.Tape;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.QueryException;

/** The entries of SHOW TRANSACTIONS and TERMINATE TRANSACTIONS. */
final class TransactionListing {
  private TransactionListing() {}

  /** With no arguments, all of them. */
  static Stream<Map<String, Object>> show(List<?> arguments) {
    Set<String> ids = ids(arguments);
    return monitor().list().stream()
        .filter(it -> arguments.isEmpty() || ids.contains(it.transactionId()))
        .map(TransactionListing::columns);
  }

  static Stream<Map<String, Object>> terminate(List<?> arguments) {
    TransactionMonitor monitor = monitor();
    List<Map<String, Object>> entries = new ArrayList<>();
    for (String id : ids(arguments)) {
      TransactionMonitor.Termination outcome = monitor.terminate(id);
      entries.add(
          Map.of(
              "transactionId", id, "username", outcome.username(), "message", outcome.message()));
    }
    return entries.stream();
  }

  private static Map<String, Object> columns(TransactionMonitor.Entry it) {
    return Map.ofEntries(
        entry("database", SessionListing.DATABASE),
        entry("transactionId", it.transactionId()),
        entry("currentQueryId", it.currentQueryId()),
        entry("protocol", it.protocol()),
        entry("connectionId", it.connectionId()),
        entry("clientAddress", it.clientAddress()),
        entry("username", it.username()),
        entry("currentQuery", it.currentQuery()),
        entry("startTime", it.startTime().toString()),
        entry("status", it.status()),
        entry("elapsedTime", CalendarDuration.of(it.elapsedTime())));
  }

  /** Each argument is an id, or a list of them. */
  private static Set<String> ids(List<?> arguments) {
    Set<String> ids = new LinkedHashSet<>();
    for (Object argument : arguments) {
      List<?> items = argument instanceof List<?> list ? list : Collections.singletonList(argument);
      for (Object item : items) {
        if (!(item instanceof String id)) {
          throw new QueryException(
              QueryException.Kind.TYPE,
              "InvalidArgumentType",
              "A transaction's id is a string, such as 'neo4j-transaction-7'. Give one, or a list of them.");
        }
        ids.add(id);
      }
    }
    return ids;
  }

  private static TransactionMonitor monitor() {
    if (!TransactionMonitor.CURRENT.isBound()) {
      throw new QueryException(
          QueryException.Kind.UNSUPPORTED,
          "UnsupportedFeature",
          "Only a server can show or terminate transactions. Send this statement to one. In a program, call cancel() on the transaction.");
    }
    // An open transaction that repeated this statement would get another answer.
    Tape.cut();
    return TransactionMonitor.CURRENT.get();
  }
}
