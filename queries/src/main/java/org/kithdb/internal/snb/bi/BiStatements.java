package org.kithdb.internal.snb.bi;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kithdb.internal.snb.graph.CypherText;

/** BI's reads and batches in Cypher. */
public final class BiStatements {
  private static final Map<String, String> INSERTS = byHeading("bi-inserts");
  private static final Map<String, String> DELETES = byHeading("bi-deletes");

  private BiStatements() {}

  /** The statement that adds {@code $rows} of a kind: {@code Post} or {@code Post HAS_TAG Tag}. */
  public static String insert(String kind) {
    return requireNonNull(INSERTS.get(kind), kind);
  }

  /** The statement that deletes {@code $rows} of a kind, with all that depends on them. */
  public static String delete(String kind) {
    return requireNonNull(DELETES.get(kind), kind);
  }

  /**
   * After a file's opening comment, each paragraph is a statement under a comment that names it.
   */
  private static Map<String, String> byHeading(String file) {
    return Stream.of(CypherText.of(file).split("\\R\\R// ", -1))
        .skip(1)
        .map(paragraph -> paragraph.split("\\R", 2))
        .collect(Collectors.toUnmodifiableMap(parts -> parts[0], parts -> parts[1]));
  }
}
