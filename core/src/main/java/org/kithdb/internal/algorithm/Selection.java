package org.kithdb.internal.algorithm;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.error.LimitException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/**
 * Some node tables and the relations between them. The tables' rows are laid end to end, deleted
 * ones included, so that a <em>node</em> is one {@code int} that can index an array.
 */
public final class Selection {
  /** One table's stretch of the numbers, from {@code first} up to {@code end}. */
  record Part(int index, NodeTable table, int first, int end) {}

  /** One way along a relation. Its direction is {@code BOTH} if the edges have none. */
  record Hop(Relation relation, Direction direction, Adjacency lists, Part to) {}

  private static final int MOST_NODES = Integer.MAX_VALUE - 16;
  private static final int MOST_LISTED = 30;

  final ReadTx tx;
  final List<Part> parts = new ArrayList<>();
  final List<Relation> relations;
  final int size;

  Selection(ReadTx tx, List<NodeTable> tables, List<Relation> relations) {
    this.tx = tx;
    this.relations = relations;
    int first = 0;
    for (NodeTable table : tables) {
      int rows = tx.rowLimit(table);
      if (rows > MOST_NODES - first) {
        throw new LimitException(
            "An algorithm takes up to %,d nodes. Choose fewer with label or edge."
                .formatted(MOST_NODES));
      }
      parts.add(new Part(parts.size(), table, first, first + rows));
      first += rows;
    }
    size = first;
  }

  /** Every table, and the edges of these types, or all edges if there are none. */
  public static Selection along(ReadTx tx, @Nullable List<String> types) {
    return new Selection(tx, tx.schema().tables(), relations(tx.schema(), types));
  }

  static List<Relation> relations(Schema schema, @Nullable List<String> types) {
    List<Relation> all = schema.relations();
    if (types == null || types.isEmpty()) {
      return all;
    }
    for (String type : types) {
      if (all.stream().noneMatch(relation -> relation.type().equals(type))) {
        throw unknown("edge type", type, all.stream().map(Relation::type));
      }
    }
    return all.stream().filter(relation -> types.contains(relation.type())).toList();
  }

  /** The tables that have this label, as their main one or an extra one. */
  static List<NodeTable> tablesWithLabel(Schema schema, String label) {
    List<NodeTable> found =
        schema.tables().stream().filter(table -> labels(table).anyMatch(label::equals)).toList();
    if (found.isEmpty()) {
      throw unknown("label", label, schema.tables().stream().flatMap(Selection::labels));
    }
    return found;
  }

  private static Stream<String> labels(NodeTable table) {
    return ((StoredNodes) table).labelNames();
  }

  static boolean touches(List<Relation> relations, NodeTable table) {
    return relations.stream().anyMatch(r -> r.source().equals(table) || r.target().equals(table));
  }

  static SchemaException unknown(String kind, String name, Stream<String> known) {
    String choices = known.distinct().limit(MOST_LISTED).collect(joining(", "));
    return new SchemaException(
        "There is no %s \"%s\".%s"
            .formatted(kind, name, choices.isEmpty() ? "" : " Choose from: " + choices + "."));
  }

  /** The hops that leave each part, by the part's index. */
  Hop[][] hops(Direction direction) {
    return parts.stream().map(part -> hops(part.table(), direction)).toArray(Hop[][]::new);
  }

  private Hop[] hops(NodeTable from, Direction direction) {
    var hops = new ArrayList<Hop>();
    for (Relation r : relations) {
      boolean undirected = r.isUndirected();
      if (r.source().equals(from) && (undirected || direction != Direction.IN)) {
        Direction way = undirected ? Direction.BOTH : Direction.OUT;
        hops.add(new Hop(r, way, r.out(), part(r.target())));
      }
      if (r.target().equals(from) && !undirected && direction != Direction.OUT) {
        hops.add(new Hop(r, Direction.IN, r.in(), part(r.source())));
      }
    }
    return hops.toArray(Hop[]::new);
  }

  Part part(NodeTable table) {
    return parts.stream().filter(part -> part.table().equals(table)).findFirst().orElseThrow();
  }

  Part partOf(int node) {
    int at = 0;
    while (node >= parts.get(at).end()) {
      at++;
    }
    return parts.get(at);
  }

  /** A node's first label, or {@link NodeTable#UNLABELLED}. */
  public String label(int node) {
    var table = (StoredNodes) partOf(node).table();
    LabelPredicate main = table.labelPredicate(table.name());
    if (main != null && main.holdsForAll()) {
      return table.name();
    }
    return GraphReader.of(tx).labels(id(node)).stream().findFirst().orElse(NodeTable.UNLABELLED);
  }

  /** A node's primary key, or null if its table has none. */
  public @Nullable Object key(int node) {
    Part part = partOf(node);
    return part.table().key().map(key -> tx.get(key, node - part.first())).orElse(null);
  }

  /** A node's {@link org.kithdb.Entity#id}. */
  public long id(int node) {
    Part part = partOf(node);
    return Ids.of(part.table().id(), node - part.first());
  }
}
