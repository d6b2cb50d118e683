package org.kithdb.internal.cypher.random;

import java.util.List;
import java.util.Map;

/**
 * A statement, and how much of its result Cypher determines. The rest depends on the plan.
 *
 * @param parameterSets the parameters of each run
 * @param columns what is determined of each column; those past the end are {@code EXACT}
 * @param ordered whether the order of the rows is determined
 * @param mayFail whether the plan decides if an error is met
 */
record Query(
    String text,
    List<Map<String, Object>> parameterSets,
    List<Precision> columns,
    boolean ordered,
    boolean mayFail) {

  enum Precision {
    EXACT,
    /** Either of 1 and 1.0, or of 0.0 and -0.0, may stand for both. */
    EQUIVALENT,
    /** A float that was rounded along the way. */
    APPROXIMATE,
    /** A list of equivalent values in any order. */
    UNORDERED,
    NONE
  }

  static Query unordered(String text, Map<String, Object> parameters) {
    return new Query(text, List.of(parameters), List.of(), false, false);
  }

  Precision precision(int column) {
    return column < columns.size() ? columns.get(column) : Precision.EXACT;
  }
}
