package org.kithdb.internal.binding;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A parameter or a column.
 *
 * @param name the record component's name
 * @param type such as {@code long}, {@code [string]}, {@code up|down} or <code>{"year":int}</code>
 * @param optional whether it may be null or left out
 * @param description a sentence that explains it, or the empty string
 */
public record Field(String name, String type, boolean optional, String description) {
  /** Parameters as a user would type them: {@code id=<long> [order=<up|down>]}. */
  public static String signature(List<Field> fields) {
    return fields.stream().map(Field::toString).collect(joining(" "));
  }

  @Override
  public String toString() {
    String assignment = "%s=<%s>".formatted(name, type);
    return optional ? "[" + assignment + "]" : assignment;
  }
}
