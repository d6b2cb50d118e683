package org.kithdb.internal.cypher.procedure;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.apoc.TypeNames;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.value.ByteList;
import org.kithdb.internal.value.FloatList;

/**
 * The procedures that list the properties of each set of labels, or of each type. They read every
 * node or edge, since only that shows a property to be on all.
 */
final class PropertyTypes {
  private static final long ENTRY_BYTES = 200;
  private static final String COLUMNS =
      "propertyName STRING, propertyTypes LIST, mandatory BOOLEAN)";

  /** These procedures name a type after the class that Neo4j keeps it in. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("BOOLEAN", "Boolean"),
          Map.entry("INTEGER", "Long"),
          Map.entry("FLOAT", "Double"),
          Map.entry("STRING", "String"),
          Map.entry("POINT", "Point"),
          Map.entry("DATE", "Date"),
          Map.entry("TIME", "Time"),
          Map.entry("LOCAL_TIME", "LocalTime"),
          Map.entry("DATE_TIME", "DateTime"),
          Map.entry("LOCAL_DATE_TIME", "LocalDateTime"),
          Map.entry("DURATION", "Duration"));

  private static final class Usage {
    final Set<String> types = new TreeSet<>();
    long count;
  }

  /** The nodes that have the same labels, or the edges of a type. */
  private static final class Kind {
    final Map<String, Usage> properties = new TreeMap<>();
    long count;
  }

  private final Map<List<String>, Kind> kinds = new HashMap<>();
  private final Frame frame;

  private PropertyTypes(Frame frame) {
    this.frame = frame;
  }

  static List<Callable> all() {
    return List.of(
        reading(
            "db.schema.nodeTypeProperties() (nodeType STRING, nodeLabels LIST, " + COLUMNS,
            it -> new PropertyTypes(it.frame).ofNodes()),
        reading(
            "db.schema.relTypeProperties() (relType STRING, " + COLUMNS,
            it -> new PropertyTypes(it.frame).ofEdges()));
  }

  private List<List<@Nullable Object>> ofNodes() {
    for (StoredTable table : frame.graph.layout().tables) {
      Contents.ids(frame, table)
          .forEach(node -> read(node, frame.graph.labels(node).stream().sorted().toList()));
    }
    return rows(labels -> List.of(title(labels), labels));
  }

  private List<List<@Nullable Object>> ofEdges() {
    for (StoredTable table : Contents.edgeTables(frame.graph)) {
      Contents.ids(frame, table).forEach(edge -> read(edge, List.of(frame.graph.type(edge))));
    }
    return rows(type -> List.of(title(type)));
  }

  private void read(long id, List<String> names) {
    Kind kind = kinds.computeIfAbsent(names, _ -> held(new Kind()));
    kind.count++;
    frame
        .graph
        .properties(id)
        .forEach(
            (key, value) -> {
              Usage usage = kind.properties.computeIfAbsent(key, _ -> held(new Usage()));
              usage.count++;
              usage.types.add(className(value));
            });
  }

  private <T> T held(T entry) {
    frame.budget.hold(ENTRY_BYTES);
    return entry;
  }

  private static String className(Object value) {
    return switch (value) {
      case ByteList _ -> "ByteArray";
      case FloatList _ -> "FloatArray";
      case List<?> list when list.isEmpty() -> "StringArray";
      case List<?> list -> CLASSES.getOrDefault(TypeNames.ofItems(list), "Any") + "Array";
      default -> requireNonNull(CLASSES.get(TypeNames.of(value)));
    };
  }

  private static String title(List<String> names) {
    return names.stream().map(name -> ":`" + name + "`").collect(joining());
  }

  private List<List<@Nullable Object>> rows(Function<List<String>, List<Object>> firstColumns) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<String> names :
        kinds.keySet().stream().sorted(Comparator.comparing(PropertyTypes::title)).toList()) {
      Kind kind = requireNonNull(kinds.get(names));
      List<Object> first = firstColumns.apply(names);
      if (kind.properties.isEmpty()) {
        rows.add(join(first, row(null, null, false)));
      }
      kind.properties.forEach(
          (key, usage) ->
              rows.add(join(first, row(key, List.copyOf(usage.types), usage.count == kind.count))));
    }
    return rows;
  }

  private static List<@Nullable Object> join(List<Object> first, List<@Nullable Object> rest) {
    List<@Nullable Object> row = new ArrayList<>(first);
    row.addAll(rest);
    return row;
  }
}
