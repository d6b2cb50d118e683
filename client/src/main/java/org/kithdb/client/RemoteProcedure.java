package org.kithdb.client;

import java.util.List;

/**
 * A procedure that a server offers.
 *
 * @param name what callers know it by
 * @param description one line that says what it does
 * @param writes whether it may change the graph
 * @param parameters what it takes
 * @param columns what each row of its result has
 */
public record RemoteProcedure(
    String name, String description, boolean writes, List<Field> parameters, List<Field> columns) {
  /**
   * A parameter or a column.
   *
   * @param name its name
   * @param type such as {@code long}, {@code [string]} or {@code up|down}
   * @param optional whether it may be null or left out
   */
  public record Field(String name, String type, boolean optional) {}
}
