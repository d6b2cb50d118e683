package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.apoc.Bag;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.routine.Config;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.show.SchemaEntries;
import org.kithdb.internal.cypher.show.SchemaEntries.Entry;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.query.QueryException;

/** The procedures that list indexes and constraints, or wait for them. */
final class IndexProcedures {
  private static final long ENTRY_BYTES = 96;

  /** How many nodes an index holds, and the share of their values that differ. */
  private record Statistics(long size, double selectivity) {}

  private IndexProcedures() {}

  static List<Callable> all() {
    // An index answers for the whole graph as soon as it exists, and keeps no statistics that age.
    return List.of(
        reading("db.awaitIndexes(timeOutSeconds? INTEGER) ()", IndexProcedures::await),
        reading(
            "db.awaitIndex(indexName STRING, timeOutSeconds? INTEGER) ()",
            call -> {
              requireIndex(call);
              return await(call);
            }),
        reading("db.resampleIndex(indexName STRING) ()", IndexProcedures::requireIndex),
        reading("db.resampleOutdatedIndexes() ()", _ -> List.of()),
        reading(
            "apoc.schema.nodes(config? MAP) (name STRING, label ANY, properties LIST,"
                + " status STRING, type STRING, failure STRING, populationProgress FLOAT,"
                + " size INTEGER, valuesSelectivity FLOAT, userDescription STRING)",
            IndexProcedures::ofNodes),
        reading(
            "apoc.schema.relationships(config? MAP) (name STRING, type STRING, properties LIST,"
                + " status STRING, relationshipType ANY)",
            IndexProcedures::ofEdges),
        reading(
            "apoc.schema.properties.distinct(label STRING, key STRING) (value LIST)",
            IndexProcedures::distinctValues));
  }

  private static List<List<@Nullable Object>> await(Invocation call) {
    IndexSearch.awaitAll(call.graph.tx);
    return List.of();
  }

  private static List<List<@Nullable Object>> requireIndex(Invocation call) {
    List<String> names = SchemaEntries.indexes(call.graph.tx).stream().map(Entry::name).toList();
    if (!names.contains(call.string(0))) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          "IndexNotFound",
          "No such index '%s'.%s SHOW INDEXES lists them."
              .formatted(call.string(0), Suggestion.of(call.string(0), names)));
    }
    return List.of();
  }

  private static List<List<@Nullable Object>> ofNodes(Invocation call) {
    Predicate<Entry> wanted = wanted(call.config(0), false, "labels", "excludeLabels");
    return Stream.concat(
            SchemaEntries.constraints(call.graph.tx).stream()
                .filter(wanted)
                .map(it -> nodeRow(it, "", 0, new Statistics(0, 0))),
            SchemaEntries.indexes(call.graph.tx).stream()
                .filter(wanted)
                .map(it -> nodeRow(it, "ONLINE", 100, statistics(it, call))))
        .toList();
  }

  private static List<@Nullable Object> nodeRow(
      Entry entry, String status, double progress, Statistics statistics) {
    return row(
        title(entry),
        label(entry),
        entry.properties(),
        status,
        entry.type(),
        "NO FAILURE",
        progress,
        statistics.size(),
        statistics.selectivity(),
        entry.statement());
  }

  private static List<List<@Nullable Object>> ofEdges(Invocation call) {
    Predicate<Entry> wanted = wanted(call.config(0), true, "relationships", "excludeRelationships");
    return Stream.concat(
            SchemaEntries.constraints(call.graph.tx).stream()
                .filter(wanted)
                .map(it -> row(title(it), it.type(), it.properties(), "", label(it))),
            SchemaEntries.indexes(call.graph.tx).stream()
                .filter(wanted)
                .map(it -> row(title(it), it.type(), it.properties(), "ONLINE", label(it))))
        .toList();
  }

  private static Predicate<Entry> wanted(
      Config config, boolean onEdges, String includeKey, String excludeKey) {
    Predicate<String> names = Selection.names(config.names(includeKey), config.names(excludeKey));
    return entry -> entry.onEdges() == onEdges && entry.labels().stream().anyMatch(names);
  }

  private static Object label(Entry entry) {
    return entry.labels().size() == 1 ? entry.labels().getFirst() : entry.labels();
  }

  private static String title(Entry entry) {
    return ":%s(%s)".formatted(label(entry), String.join(",", entry.properties()));
  }

  /**
   * From a sample. A value that it holds just once stands for as many unseen ones as a node does.
   */
  private static Statistics statistics(Entry index, Invocation call) {
    double size = 0;
    double distinct = 0;
    for (String label : index.labels()) {
      var sample = new ListBuilder(call.budget, 0);
      Contents.sample(
          call.frame,
          label,
          Selection.SAMPLE,
          node -> {
            List<?> key = key(index, node, call);
            if (!key.isEmpty()) {
              sample.add(key);
            }
          });
      List<?> keys = sample.build();
      var values = new Bag(keys, call.budget);
      double scale = Math.max(1, (double) Contents.count(call.graph, label) / Selection.SAMPLE);
      size += keys.size() * scale;
      distinct += values.size() + values.singles() * (scale - 1);
    }
    return new Statistics(Math.round(size), size == 0 ? 1 : Math.min(1, distinct / size));
  }

  /** What an index holds for a node, which is nothing if the list is empty. */
  private static List<?> key(Entry index, long node, Invocation call) {
    List<?> values =
        index.properties().stream()
            .<@Nullable Object>map(key -> call.graph.property(node, key))
            .filter(Objects::nonNull)
            .toList();
    return switch (index.type()) {
      // These find a node by likeness, so each counts as a value of its own.
      case "FULLTEXT", "VECTOR" -> values.isEmpty() ? values : List.of(node);
      default -> values.size() == index.properties().size() ? values : List.of();
    };
  }

  private static List<List<@Nullable Object>> distinctValues(Invocation call) {
    var values = new Bag(List.of(), call.budget);
    String key = call.string(1);
    Contents.sample(
        call.frame,
        call.string(0),
        Contents.ALL,
        node -> {
          Object value = call.graph.property(node, key);
          if (value != null && values.add(value)) {
            call.budget.hold(ENTRY_BYTES + call.budget.sizeOf(value));
          }
        });
    return List.of(row(call.collect(values.distinct())));
  }
}
