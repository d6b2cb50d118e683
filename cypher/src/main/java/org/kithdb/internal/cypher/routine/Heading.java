package org.kithdb.internal.cypher.routine;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.cypher.ast.Callable.Field;
import org.kithdb.internal.cypher.ast.ValueType;

/**
 * The name, the parameters and the results of a procedure or a function.
 *
 * @param results a procedure's columns, or one field for a function's value
 */
public record Heading(String name, List<Field> parameters, List<Field> results) {
  /**
   * Reads {@code name(first LIST, second? INTEGER) (column STRING)}, or the same with only a type
   * after the parameters. A question mark makes a parameter optional.
   */
  static Heading parse(String text) {
    int open = text.indexOf('(');
    int close = text.indexOf(')');
    String results = text.substring(close + 1).strip();
    return new Heading(
        text.substring(0, open),
        fields(text.substring(open + 1, close)),
        fields(
            results.startsWith("(")
                ? results.substring(1, results.length() - 1)
                : "value " + results));
  }

  private static List<Field> fields(String text) {
    List<Field> fields = new ArrayList<>();
    for (String field : text.isEmpty() ? new String[0] : text.split(",", -1)) {
      String[] words = field.strip().split(" ", 2);
      fields.add(
          new Field(
              words[0].replace("?", ""), ValueType.valueOf(words[1]), words[0].endsWith("?")));
    }
    return List.copyOf(fields);
  }
}
