package org.kithdb.internal.replay;

import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * Hashes by which a transaction is recognised as another try at one that lost a conflict.
 *
 * @param kind shared with much that is no such try, so a commit shows that it needs no more help
 * @param instance shared by few, but those may take each other's turns, so it is helped for a time
 */
public record Lineage(int kind, OptionalInt instance) {
  /** Of a Java program, which tries again on the same thread. */
  public static Lineage ofThisThread() {
    return new Lineage(Thread.currentThread().hashCode(), OptionalInt.empty());
  }

  /** Of a client, which may try again on any connection, but starts with the same call. */
  public static Lineage ofFirstCall(String text, Map<String, ?> parameters) {
    return new Lineage(text.hashCode(), OptionalInt.of(Objects.hash(text, parameters)));
  }
}
