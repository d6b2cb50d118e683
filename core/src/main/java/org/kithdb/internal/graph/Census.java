package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/**
 * What a graph holds, by label and by type, for a person to read. However many names there are, it
 * lists only the {@link #MOST_KINDS} commonest kinds, each with up to {@link #MOST_NAMES} names. A
 * kind with no members is listed only if it was declared.
 *
 * @param nodes a kind for each label, and one under the empty name for the nodes that have none
 * @param edges a kind for each type and pair of first labels or, if those are too many, each type
 */
public record Census(
    long nodeCount,
    long edgeCount,
    List<NodeKind> nodes,
    List<EdgeKind> edges,
    int unlistedLabels,
    int unlistedTypes) {
  public static final int MOST_KINDS = 500;
  public static final int MOST_NAMES = 100;

  /** Where a table holds several kinds, so many members of each are read for their properties. */
  private static final int SAMPLE = 256;

  /** A property, with its type in lower case. */
  public record Typed(String name, String type) {}

  /**
   * The nodes that bear a label.
   *
   * @param labels others that some of them bear
   */
  public record NodeKind(
      String label,
      @Nullable String key,
      long count,
      List<String> labels,
      List<Typed> properties) {}

  /** The edges of a type between nodes of two first labels, or of any if those are null. */
  public record EdgeKind(
      String type,
      @Nullable String source,
      @Nullable String target,
      long count,
      boolean undirected,
      boolean single,
      List<Typed> properties) {}

  private record Triple(@Nullable String source, String type, @Nullable String target) {}

  /** The members of one kind: whole tables, and a sample of the rest. */
  private static final class Members {
    final List<StoredTable> tables = new ArrayList<>(0);
    final LongArrayList sample = new LongArrayList();
    long count;

    void add(GraphReader tx, StoredTable table) {
      tables.add(table);
      count += tx.count(table);
    }

    void add(long id) {
      count++;
      show(id);
    }

    void show(long id) {
      if (sample.size() < SAMPLE) {
        sample.addLong(id);
      }
    }

    Members merge(Members other) {
      count += other.count;
      tables.addAll(other.tables);
      other.sample.forEachOrderedLong(this::show);
      return this;
    }

    List<Typed> properties(GraphReader tx) {
      var types = new LinkedHashMap<String, String>();
      Stream.concat(
              tables.stream().flatMap(table -> table.properties().stream().limit(MOST_NAMES)),
              sample.stream()
                  .flatMap(
                      id ->
                          tx.properties(id).keySet().stream()
                              .map(requireNonNull(tx.findTable(id))::property)))
          .forEach(
              property ->
                  types.merge(
                      property.name(),
                      property.type().name().toLowerCase(Locale.ROOT),
                      (a, b) -> a.equals(b) ? a : "any"));
      return types.entrySet().stream()
          .limit(MOST_NAMES)
          .map(it -> new Typed(it.getKey(), it.getValue()))
          .toList();
    }
  }

  public static Census of(ReadTx given) {
    GraphReader tx = GraphReader.of(given);
    Map<String, Long> labels = countLabels(tx);
    Map<Triple, Members> triples = triples(tx);
    if (triples.size() > MOST_KINDS) {
      var types = new LinkedHashMap<Triple, Members>();
      triples.forEach(
          (triple, edges) ->
              types.merge(new Triple(null, triple.type(), null), edges, Members::merge));
      triples = types;
    }
    return new Census(
        nodeCount(tx),
        edgeCount(tx),
        commonest(labels, Long::longValue)
            .map(it -> nodeKind(tx, it.getKey(), it.getValue()))
            .toList(),
        commonest(triples, edges -> edges.count)
            .map(it -> edgeKind(tx, it.getKey(), it.getValue()))
            .toList(),
        Math.max(0, labels.size() - MOST_KINDS),
        Math.max(0, triples.size() - MOST_KINDS));
  }

  public static long nodeCount(ReadTx tx) {
    return tx.schema().tables().stream().mapToLong(tx::count).sum();
  }

  public static long edgeCount(ReadTx tx) {
    SchemaView schema = GraphReader.of(tx).schema();
    return Stream.<StoredTable>concat(
            schema.ownRelations().stream(), Stream.ofNullable(schema.sharedEdges()))
        .mapToLong(tx::count)
        .sum();
  }

  /** All kinds in their order or, if they are too many, the largest first. */
  private static <K, V> Stream<Map.Entry<K, V>> commonest(
      Map<K, V> kinds, ToLongFunction<V> count) {
    return kinds.size() <= MOST_KINDS
        ? kinds.entrySet().stream()
        : kinds.entrySet().stream()
            .sorted(Comparator.comparingLong(it -> -count.applyAsLong(it.getValue())))
            .limit(MOST_KINDS);
  }

  private static Map<String, Long> countLabels(GraphReader tx) {
    SchemaView schema = tx.schema();
    var counts = new LinkedHashMap<String, Long>();
    schema.tables().forEach(table -> counts.put(table.name(), 0L));
    counts.remove(NodeTable.UNLABELLED);
    schema
        .labelNames()
        .forEach(
            label -> {
              long count = schema.labelled(label).stream().mapToLong(tx::count).sum();
              if (count > 0) {
                counts.put(label, count);
              }
            });
    counts.entrySet().removeIf(it -> it.getValue() == 0 && !isDeclared(schema.table(it.getKey())));
    long bare = unlabelled(tx).count();
    if (bare > 0) {
      counts.put(NodeTable.UNLABELLED, bare);
    }
    return counts;
  }

  private static LongStream unlabelled(GraphReader tx) {
    return tx.schema().tables().stream()
        .map(StoredNodes.class::cast)
        .filter(table -> table.name().equals(NodeTable.UNLABELLED) || !isFirstLabel(tx, table))
        .flatMapToLong(
            table -> ids(tx, table).filter(id -> !table.hasMarks() || tx.labels(id).isEmpty()));
  }

  private static LongStream ids(GraphReader tx, StoredTable table) {
    return IntStream.range(0, tx.rowLimit(table))
        .filter(row -> tx.exists(table, row))
        .mapToLong(row -> tx.idOf(table, row));
  }

  private static NodeKind nodeKind(GraphReader tx, String label, long count) {
    var members = new Members();
    if (label.equals(NodeTable.UNLABELLED)) {
      unlabelled(tx).limit(SAMPLE).forEach(members::show);
    }
    int[] rows = new int[SAMPLE];
    for (LabelPredicate bearers : tx.schema().labelled(label)) {
      if (bearers.holdsForAll()) {
        members.add(tx, bearers.table());
      } else if (members.sample.size() < SAMPLE) {
        Arrays.stream(rows, 0, tx.scan(bearers, 0, rows))
            .forEach(row -> members.show(tx.idOf(bearers.table(), row)));
      }
    }
    List<String> others =
        Stream.concat(
                members.tables.stream().flatMap(table -> ((StoredNodes) table).labelNames()),
                members.sample.stream().flatMap(id -> tx.labels(id).stream()))
            .filter(other -> !other.equals(label))
            .distinct()
            .limit(MOST_NAMES)
            .toList();
    String key =
        tx.schema().findTable(label).flatMap(NodeTable::key).map(Property::name).orElse(null);
    return new NodeKind(label, key, count, others, members.properties(tx));
  }

  private static Map<Triple, Members> triples(GraphReader tx) {
    var triples = new LinkedHashMap<Triple, Members>();
    LongConsumer addEdge =
        edge ->
            triples
                .computeIfAbsent(
                    new Triple(
                        firstLabel(tx, tx.source(edge)),
                        tx.type(edge),
                        firstLabel(tx, tx.target(edge))),
                    _ -> new Members())
                .add(edge);
    for (StoredRelation relation : tx.schema().ownRelations()) {
      if (tx.count(relation) == 0 && !isDeclared(relation)) {
        continue;
      }
      if (isFirstLabel(tx, relation.source()) && isFirstLabel(tx, relation.target())) {
        var triple =
            new Triple(relation.source().name(), relation.type(), relation.target().name());
        triples.computeIfAbsent(triple, _ -> new Members()).add(tx, relation);
      } else {
        ids(tx, relation).forEach(addEdge);
      }
    }
    SharedEdges shared = tx.schema().sharedEdges();
    if (shared != null) {
      ids(tx, shared).forEach(addEdge);
    }
    return triples;
  }

  /**
   * Writes make tables too, and the catalog does not record which came from a declaration. So this
   * looks for what only a declaration gives.
   */
  private static boolean isDeclared(StoredNodes table) {
    return table.key().isPresent() || hasStrictProperty(table);
  }

  private static boolean isDeclared(StoredRelation relation) {
    return relation.shape() != Edges.Shape.DIRECTED
        || hasStrictProperty(relation)
        || (isDeclared(relation.source()) && isDeclared(relation.target()));
  }

  private static boolean hasStrictProperty(StoredTable table) {
    return table.properties().stream().anyMatch(it -> ((StoredProperty) it).isStrict());
  }

  /** Whether a table is named for the first label of all its nodes. */
  private static boolean isFirstLabel(GraphReader tx, StoredNodes table) {
    return table.name().equals(NodeTable.UNLABELLED)
        ? !table.hasMarks()
        : table.findLabel(NodeTable.UNLABELLED, tx.commitNumber()) == null;
  }

  private static String firstLabel(GraphReader tx, long node) {
    var table = (StoredNodes) requireNonNull(tx.findTable(node));
    return isFirstLabel(tx, table)
        ? table.name()
        : tx.labels(node).stream().findFirst().orElse(NodeTable.UNLABELLED);
  }

  private static EdgeKind edgeKind(GraphReader tx, Triple triple, Members edges) {
    List<StoredTable> tables =
        Stream.concat(
                edges.tables.stream(),
                edges.sample.stream().map(id -> requireNonNull(tx.findTable(id))))
            .toList();
    return new EdgeKind(
        triple.type(),
        triple.source(),
        triple.target(),
        edges.count,
        tables.stream().allMatch(table -> table instanceof Relation own && own.isUndirected()),
        tables.stream().allMatch(table -> table instanceof Relation own && own.isSingle()),
        edges.properties(tx));
  }
}
