package org.kithdb.internal.binding;

import java.util.List;

/**
 * What a caller needs to know of a procedure.
 *
 * @param name what callers know it by
 * @param description one line that says what it does
 * @param writes whether it may change the graph
 * @param parameters what it takes
 * @param columns what each row of its result has
 */
public record Signature(
    String name, String description, boolean writes, List<Field> parameters, List<Field> columns) {
  /** Describes a procedure by its two records. */
  public static Signature of(
      String name,
      String description,
      boolean writes,
      Class<? extends Record> parameters,
      Class<? extends Record> row) {
    return new Signature(
        name,
        description,
        writes,
        RecordShape.of(parameters).fields(),
        RecordShape.of(row).fields());
  }
}
