package org.kithdb.internal.cypher.show;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Callable.Field;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.function.Signature;

/** The entries of SHOW PROCEDURES and SHOW FUNCTIONS. */
final class RoutineListing {
  private RoutineListing() {}

  static Stream<Map<String, Object>> procedures(Collection<? extends Callable> procedures) {
    return procedures.stream()
        .sorted(Comparator.comparing(Callable::name))
        .map(RoutineListing::procedure);
  }

  private static Map<String, Object> procedure(Callable it) {
    String results = it.columns().isEmpty() ? "" : " :: " + spell(it.columns());
    return Map.ofEntries(
        entry("name", it.name()),
        entry("description", ""),
        entry("mode", it.writes() ? "WRITE" : "READ"),
        entry("worksOnSystem", Set.of("dbms.components", "db.ping").contains(it.name())),
        entry("signature", it.name() + spell(it.parameters()) + results),
        entry("argumentDescription", describe(it.parameters())),
        entry("returnDescription", describe(it.columns())),
        entry("admin", false),
        entry("isDeprecated", false));
  }

  static Stream<Map<String, Object>> functions() {
    return Functions.names().stream()
        .map(name -> function(requireNonNull(Functions.find(name.toLowerCase(Locale.ROOT)))));
  }

  private static Map<String, Object> function(Signature it) {
    List<Field> arguments =
        IntStream.range(0, Math.min(it.most(), Math.max(it.least(), it.accepts().size())))
            .mapToObj(i -> new Field("argument" + (i + 1), accepted(it, i), i >= it.least()))
            .toList();
    return Map.ofEntries(
        entry("name", it.name()),
        entry("category", ""),
        entry("description", ""),
        entry("signature", it.name() + spell(arguments) + " :: " + spell(it.result())),
        entry("isBuiltIn", !it.name().startsWith("apoc.")),
        entry("argumentDescription", describe(arguments)),
        entry("returnDescription", spell(it.result())),
        entry("aggregating", it.aggregates()),
        entry("isDeprecated", false));
  }

  private static ValueType accepted(Signature function, int argument) {
    Set<ValueType> types =
        function.accepts().get(Math.min(argument, function.accepts().size() - 1));
    return types.size() == 1
        ? types.iterator().next()
        : types.equals(ValueType.NUMBERS) ? ValueType.NUMBER : ValueType.ANY;
  }

  private static List<Map<String, Object>> describe(List<Field> fields) {
    return fields.stream()
        .map(it -> Map.<String, Object>of("name", it.name(), "type", spell(it.type())))
        .toList();
  }

  private static String spell(List<Field> fields) {
    return fields.stream()
        .map(it -> it.name() + " :: " + spell(it.type()))
        .collect(joining(", ", "(", ")"));
  }

  private static String spell(ValueType type) {
    return switch (type) {
      case EDGE -> "RELATIONSHIP";
      case NUMBER -> "INTEGER | FLOAT";
      case LIST -> "LIST<ANY>";
      case TEMPORAL -> "ANY";
      default -> type.name();
    };
  }
}
