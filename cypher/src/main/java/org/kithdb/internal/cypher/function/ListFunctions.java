package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.ANY;
import static org.kithdb.internal.cypher.ast.ValueType.BOOLEAN;
import static org.kithdb.internal.cypher.ast.ValueType.INTEGER;
import static org.kithdb.internal.cypher.ast.ValueType.LIST;
import static org.kithdb.internal.cypher.ast.ValueType.MAP;
import static org.kithdb.internal.cypher.ast.ValueType.STRING;
import static org.kithdb.internal.cypher.function.Builtin.ANYTHING;
import static org.kithdb.internal.cypher.function.Builtin.A_LIST;
import static org.kithdb.internal.cypher.function.Builtin.unary;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Range;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.QueryException;

/** The functions of lists, of which some also take a string or a map. */
final class ListFunctions {
  private ListFunctions() {}

  static List<Builtin> all() {
    return List.of(
        unary("size", EnumSet.of(STRING, LIST), INTEGER, it -> size(it.get(0))),
        unary("isEmpty", EnumSet.of(STRING, LIST, MAP), BOOLEAN, it -> size(it.get(0)) == 0),
        unary("head", A_LIST, ANY, it -> it.list(0).isEmpty() ? null : it.list(0).getFirst()),
        unary("last", A_LIST, ANY, it -> it.list(0).isEmpty() ? null : it.list(0).getLast()),
        unary(
            "tail",
            ANYTHING,
            LIST,
            it -> {
              List<?> list = Values.asList(it.get(0));
              return ListBuilder.slice(list, 1, list.size(), it.frame.budget);
            }),
        unary("reverse", EnumSet.of(STRING, LIST), ANY, ListFunctions::reverse),
        VectorFunctions.cosine(),
        VectorFunctions.euclidean(),
        // openCypher wants a wrong type here reported as the query runs.
        Builtin.of(
            "range",
            2,
            List.of(ANYTHING, ANYTHING, ANYTHING),
            LIST,
            it -> Range.of(bound(it.get(0)), bound(it.get(1)), it.has(2) ? bound(it.get(2)) : 1)));
  }

  private static long size(Object value) {
    return switch (value) {
      case String text -> StringFunctions.length(text);
      case List<?> list -> list.size();
      default -> ((Map<?, ?>) value).size();
    };
  }

  private static Object reverse(Arguments arguments) {
    if (arguments.get(0) instanceof String text) {
      Values.requireText(text.length(), arguments.frame.budget);
      return new StringBuilder(text).reverse().toString();
    }
    List<?> list = arguments.list(0);
    return new ListBuilder(arguments.frame.budget, list.size()).addAll(list.reversed()).build();
  }

  private static long bound(Object value) {
    if (value instanceof Long number) {
      return number;
    }
    throw Errors.wrongType(
        QueryException.Kind.ARGUMENT, "InvalidArgumentType", "range() needs integers", value);
  }
}
