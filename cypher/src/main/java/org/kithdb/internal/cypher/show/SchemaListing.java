package org.kithdb.internal.cypher.show;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.update.IndexOptions;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Key;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;

/**
 * The entries of SHOW INDEXES and SHOW CONSTRAINTS. A constraint that keeps an index is in both.
 */
final class SchemaListing {
  private SchemaListing() {}

  static Stream<Map<String, Object>> indexes(ReadTx tx) {
    List<Rule> rules = rules(tx);
    List<Map<String, Object>> entries = new ArrayList<>();
    for (int i = 0; i < rules.size(); i++) {
      if (rules.get(i) instanceof IndexDeclaration) {
        entries.add(asIndex(rules.get(i), i + 1));
      }
    }
    long id = rules.size();
    for (SearchIndex index : GraphReader.of(tx).schema().declarations(SearchIndex.class)) {
      entries.add(asIndex(index, ++id));
    }
    return entries.stream()
        .sorted(Comparator.comparing(entry -> String.valueOf(entry.get("name"))));
  }

  static Stream<Map<String, Object>> constraints(ReadTx tx) {
    List<Rule> rules = rules(tx);
    List<Map<String, Object>> entries = new ArrayList<>();
    for (int i = 0; i < rules.size(); i++) {
      if (!(rules.get(i) instanceof Index)) {
        entries.add(asConstraint(rules.get(i), i + 1));
      }
    }
    return entries.stream();
  }

  private static List<Rule> rules(ReadTx tx) {
    return GraphReader.of(tx).schema().declarations(Rule.class).stream()
        .sorted(Comparator.comparing(Rule::name))
        .toList();
  }

  private static Map<String, Object> asIndex(Rule rule, long id) {
    boolean isText = rule instanceof Index index && index.text();
    Map<String, Object> entry = entry(rule, id, isText ? "TEXT" : "RANGE");
    describeIndex(entry, isText ? "text-2.0" : "range-1.0", Map.of());
    if (!(rule instanceof Index)) {
      entry.put("owningConstraint", rule.name());
    }
    return entry;
  }

  private static Map<String, Object> asIndex(SearchIndex index, long id) {
    boolean isText = index instanceof FullTextIndex;
    Map<String, Object> entry =
        new HashMap<>(
            Map.of(
                "id", id,
                "name", index.name(),
                "type", isText ? "FULLTEXT" : "VECTOR",
                "entityType", index.onEdges() ? "RELATIONSHIP" : "NODE",
                "labelsOrTypes", index.labels(),
                "properties", index.properties(),
                "createStatement", createStatement(index)));
    describeIndex(entry, isText ? "fulltext-1.0" : "vector-2.0", IndexOptions.configOf(index));
    return entry;
  }

  /** Every index gives the right rows from the start, so none is ever populating. */
  private static void describeIndex(
      Map<String, Object> entry, String provider, Map<String, Object> config) {
    entry.put("state", "ONLINE");
    entry.put("populationPercent", 100.0);
    entry.put("indexProvider", provider);
    entry.put("options", Map.of("indexProvider", provider, "indexConfig", config));
    entry.put("failureMessage", "");
  }

  private static Map<String, Object> asConstraint(Rule rule, long id) {
    String entity = entityType(rule);
    String type =
        switch (rule) {
          case Unique _ -> rule.scope().onEdges() ? entity + "_UNIQUENESS" : "UNIQUENESS";
          case Key _ -> entity + "_KEY";
          case Required _ -> entity + "_PROPERTY_EXISTENCE";
          case Typed _ -> entity + "_PROPERTY_TYPE";
          case Index _ -> throw new IllegalArgumentException(rule + " is no constraint");
        };
    Map<String, Object> entry = entry(rule, id, type);
    if (rule instanceof IndexDeclaration) {
      entry.put("ownedIndex", rule.name());
    }
    if (rule instanceof Typed typed) {
      entry.put("propertyType", typed.type().toString());
    }
    return entry;
  }

  private static String entityType(Rule rule) {
    return rule.scope().onEdges() ? "RELATIONSHIP" : "NODE";
  }

  private static Map<String, Object> entry(Rule rule, long id, String type) {
    return new HashMap<>(
        Map.of(
            "id", id,
            "name", rule.name(),
            "type", type,
            "entityType", entityType(rule),
            "labelsOrTypes", List.of(rule.scope().label()),
            "properties", rule.scope().properties(),
            "createStatement", createStatement(rule)));
  }

  private static String createStatement(Rule rule) {
    Scope scope = rule.scope();
    String bearer = (scope.onEdges() ? "()-[e:%s]-()" : "(e:%s)").formatted(quote(scope.label()));
    String keys =
        scope.properties().stream().map(key -> "e." + quote(key)).collect(joining(", ", "(", ")"));
    String form =
        switch (rule) {
          case Index it -> (it.text() ? "TEXT" : "RANGE") + " INDEX %s FOR %s ON %s";
          case Unique _ -> "CONSTRAINT %s FOR %s REQUIRE %s IS UNIQUE";
          case Key _ -> "CONSTRAINT %s FOR %s REQUIRE %s IS KEY";
          case Required _ -> "CONSTRAINT %s FOR %s REQUIRE %s IS NOT NULL";
          case Typed it -> "CONSTRAINT %s FOR %s REQUIRE %s IS :: " + it.type();
        };
    return "CREATE " + form.formatted(quote(rule.name()), bearer, keys);
  }

  private static String createStatement(SearchIndex index) {
    String labels = index.labels().stream().map(SchemaListing::quote).collect(joining("|"));
    String keys = index.properties().stream().map(key -> "e." + quote(key)).collect(joining(", "));
    String config =
        IndexOptions.configOf(index).entrySet().stream()
            .map(
                it ->
                    quote(it.getKey())
                        + ": "
                        + (it.getValue() instanceof String word ? "'" + word + "'" : it.getValue()))
            .collect(joining(", "));
    return (index instanceof FullTextIndex
            ? "CREATE FULLTEXT INDEX %s FOR %s ON EACH [%s] OPTIONS {indexConfig: {%s}}"
            : "CREATE VECTOR INDEX %s FOR %s ON (%s) OPTIONS {indexConfig: {%s}}")
        .formatted(
            quote(index.name()),
            (index.onEdges() ? "()-[e:%s]-()" : "(e:%s)").formatted(labels),
            keys,
            config);
  }

  private static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
