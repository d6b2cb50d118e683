package org.kithdb.internal.cypher.procedure;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.procedure.Survey.Links;
import org.kithdb.internal.cypher.procedure.Survey.Profile;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.show.SchemaEntries;
import org.kithdb.internal.cypher.show.SchemaEntries.Entry;

/** {@code apoc.meta.data} and {@code apoc.meta.schema}: a {@link Survey} as rows, and as a map. */
final class MetaProcedures {
  /** What the indexes and the constraints say of one property. */
  private record Rules(boolean unique, boolean indexed, boolean required) {}

  private final Graph graph;
  private final Survey survey;
  private final List<Entry> indexes;
  private final List<Entry> constraints;

  private MetaProcedures(Invocation call) {
    graph = call.graph;
    survey = new Survey(call.frame, Selection.of(call.config(0)));
    indexes = SchemaEntries.indexes(graph.tx);
    constraints = SchemaEntries.constraints(graph.tx);
  }

  static List<Callable> all() {
    return List.of(
        reading(
            "apoc.meta.data(config? MAP) (label STRING, property STRING, count INTEGER,"
                + " unique BOOLEAN, index BOOLEAN, existence BOOLEAN, type STRING, array BOOLEAN,"
                + " sample LIST, left INTEGER, right INTEGER, other LIST, otherLabels LIST,"
                + " elementType STRING)",
            it -> new MetaProcedures(it).data()),
        reading(
            "apoc.meta.schema(config? MAP) (value MAP)",
            it -> List.of(row(new MetaProcedures(it).schema()))));
  }

  private Rules rules(boolean onEdges, String label, String key) {
    Predicate<Entry> covers = it -> it.covers(onEdges, label) && it.properties().contains(key);
    List<Entry> own = constraints.stream().filter(covers).toList();
    return new Rules(
        own.stream()
            .anyMatch(it -> it.properties().size() == 1 && it.type().matches(".*(UNIQUENESS|KEY)")),
        indexes.stream().anyMatch(covers),
        own.stream().anyMatch(it -> it.type().matches(".*(EXISTENCE|KEY)")));
  }

  private List<List<@Nullable Object>> data() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    survey.labels.forEach(
        (label, profile) ->
            profile.outgoing.forEach(
                (type, links) -> rows.add(linksRow(true, type, label, links))));
    survey.types.forEach((type, profile) -> addProperties(true, type, profile, rows));
    survey.labels.forEach(
        (label, profile) -> {
          profile.outgoing.forEach((type, links) -> rows.add(linksRow(false, label, type, links)));
          addProperties(false, label, profile, rows);
        });
    return rows;
  }

  private static List<@Nullable Object> linksRow(
      boolean onEdges, String owner, String name, Links links) {
    return row(
        owner,
        name,
        links.nodes,
        false,
        false,
        false,
        "RELATIONSHIP",
        links.edges > links.nodes,
        null,
        links.edges / links.nodes,
        0L,
        List.copyOf(links.otherLabels),
        List.of(),
        elementType(onEdges));
  }

  private void addProperties(
      boolean onEdges, String owner, Profile profile, List<List<@Nullable Object>> rows) {
    profile.properties.forEach(
        (key, type) -> {
          Rules rules = rules(onEdges, owner, key);
          rows.add(
              row(
                  owner,
                  key,
                  0L,
                  rules.unique(),
                  rules.indexed(),
                  rules.required(),
                  type,
                  type.equals("LIST"),
                  null,
                  0L,
                  0L,
                  List.of(),
                  List.of(),
                  elementType(onEdges)));
        });
  }

  private static String elementType(boolean onEdges) {
    return onEdges ? "relationship" : "node";
  }

  private Map<String, Object> schema() {
    Map<String, Object> schema = new LinkedHashMap<>();
    survey.labels.forEach(
        (label, profile) -> {
          Map<String, Object> entry = entry(false, label, Contents.count(graph, label), profile);
          entry.put("labels", List.of());
          entry.put("relationships", relationships(profile));
          schema.put(label, entry);
        });
    Map<String, Long> counts = Contents.typeCounts(graph);
    survey.types.forEach(
        (type, profile) ->
            schema.put(
                schema.containsKey(type) ? type + " (RELATIONSHIP)" : type,
                entry(true, type, counts.getOrDefault(type, 0L), profile)));
    return schema;
  }

  private Map<String, Object> entry(boolean onEdges, String owner, long count, Profile profile) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("type", elementType(onEdges));
    entry.put("count", count);
    entry.put("properties", properties(onEdges, owner, profile));
    return entry;
  }

  private Map<String, Object> properties(boolean onEdges, String owner, Profile profile) {
    Map<String, Object> properties = new LinkedHashMap<>();
    profile.properties.forEach(
        (key, type) -> {
          Rules rules = rules(onEdges, owner, key);
          Map<String, Object> facts = new LinkedHashMap<>();
          facts.put("type", type);
          facts.put("indexed", rules.indexed());
          facts.put("existence", rules.required());
          facts.put(onEdges ? "array" : "unique", onEdges ? type.equals("LIST") : rules.unique());
          properties.put(key, facts);
        });
    return properties;
  }

  /** A type has one entry, which is for the way out if its edges go both ways. */
  private Map<String, Object> relationships(Profile profile) {
    Map<String, Object> byType = new TreeMap<>();
    profile.incoming.forEach((type, links) -> byType.put(type, relationship(type, "in", links)));
    profile.outgoing.forEach((type, links) -> byType.put(type, relationship(type, "out", links)));
    return byType;
  }

  private Map<String, Object> relationship(String type, String direction, Links links) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("direction", direction);
    entry.put("count", links.edges);
    entry.put("labels", List.copyOf(links.otherLabels));
    entry.put("properties", properties(true, type, requireNonNull(survey.types.get(type))));
    return entry;
  }
}
