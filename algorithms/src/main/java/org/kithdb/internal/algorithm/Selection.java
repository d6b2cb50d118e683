package org.kithdb.internal.algorithm;

import static java.util.stream.Collectors.joining;
import static org.kithdb.ReadTx.NONE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.error.LimitException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;

/**
 * Some node tables and the edges between them. The tables' rows are laid end to end, deleted ones
 * included, so that a <em>node</em> is one {@code int} that can index an array.
 */
public final class Selection {
  /** One table's stretch of the numbers, from {@code first} up to {@code end}. */
  record Part(int index, StoredNodes table, int first, int end) {}

  /** One way along a relation. Its direction is {@code BOTH} if the edges have none. */
  record Hop(StoredRelation relation, Direction direction, Adjacency lists, Part to) {}

  private static final int MOST_NODES = Integer.MAX_VALUE - 16;
  private static final int MOST_LISTED = 30;

  final GraphReader tx;
  final List<Part> parts = new ArrayList<>();
  final EdgeTypes edges;
  final int size;

  private final Int2ObjectHashMap<Part> partsByTable = new Int2ObjectHashMap<>();
  private @Nullable NodeKeys keys;

  Selection(GraphReader tx, List<? extends NodeTable> tables, EdgeTypes edges) {
    this.tx = tx;
    this.edges = edges;
    int first = 0;
    for (NodeTable table : tables) {
      int rows = tx.rowLimit(table);
      if (rows > MOST_NODES - first) {
        throw new LimitException(
            "An algorithm takes up to %,d nodes. Choose fewer with label or edge."
                .formatted(MOST_NODES));
      }
      parts.add(new Part(parts.size(), (StoredNodes) table, first, first + rows));
      partsByTable.put(table.id(), parts.getLast());
      first += rows;
    }
    size = first;
  }

  /** Every node, and the edges of these types, or all edges if there are none. */
  public static Selection along(ReadTx tx, @Nullable List<String> types) {
    GraphReader graph = GraphReader.of(tx);
    return new Selection(graph, tx.schema().tables(), EdgeTypes.of(graph, types));
  }

  /** What tells the bearers of a label, which must be known. */
  static List<LabelPredicate> labelled(SchemaView schema, String label) {
    List<LabelPredicate> found = schema.labelled(label);
    if (found.isEmpty()) {
      throw unknown("label", label, schema.labelNames());
    }
    return found;
  }

  static SchemaException unknown(String kind, String name, Stream<String> known) {
    String choices = known.distinct().sorted().limit(MOST_LISTED).collect(joining(", "));
    return new SchemaException(
        "There is no %s \"%s\".%s"
            .formatted(kind, name, choices.isEmpty() ? "" : " Choose from: " + choices + "."));
  }

  /** The hops that leave each part, by the part's index. */
  Hop[][] hops(Direction direction) {
    List<List<Hop>> hops = Stream.<List<Hop>>generate(ArrayList::new).limit(parts.size()).toList();
    for (StoredRelation r : edges.relations()) {
      Part source = partsByTable.get(r.source().id);
      Part target = partsByTable.get(r.target().id);
      if (source == null || target == null) {
        continue;
      }
      boolean undirected = r.isUndirected();
      if (undirected || direction != Direction.IN) {
        Direction way = undirected ? Direction.BOTH : Direction.OUT;
        hops.get(source.index()).add(new Hop(r, way, r.out(), target));
      }
      if (!undirected && direction != Direction.OUT) {
        hops.get(target.index()).add(new Hop(r, Direction.IN, r.in(), source));
      }
    }
    return hops.stream().map(leaving -> leaving.toArray(Hop[]::new)).toArray(Hop[][]::new);
  }

  /** The number of the node that a transaction knows by an id, or {@link ReadTx#NONE}. */
  int number(long place) {
    Part part = partsByTable.get(Ids.table(place));
    return part == null ? NONE : part.first() + Ids.row(place);
  }

  /** The id by which the transaction knows a node. */
  long place(int node) {
    Part part = partOf(node);
    return Ids.of(part.table().id, node - part.first());
  }

  Part partOf(int node) {
    int low = 0;
    for (int high = parts.size() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (node >= parts.get(middle).end()) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return parts.get(low);
  }

  /** A node's first label, or {@link NodeTable#UNLABELLED}. */
  public String label(int node) {
    StoredNodes table = partOf(node).table();
    String name = table.nameAt(tx.commitNumber());
    LabelPredicate own = table.labelPredicate(name, tx.commitNumber());
    if (own != null && own.holdsForAll()) {
      return name;
    }
    return tx.labels(place(node)).stream().findFirst().orElse(NodeTable.UNLABELLED);
  }

  /** What callers know a node by, as {@link NodeKeys} has it, or null. */
  public @Nullable Object key(int node) {
    return keys().of(place(node));
  }

  NodeKeys keys() {
    if (keys == null) {
      keys = new NodeKeys(tx);
    }
    return keys;
  }

  /** A node, for an error message. */
  public String describe(int node) {
    String label = label(node);
    return (label.isEmpty() ? "node" : label)
        + " "
        + Objects.toString(key(node), "with id " + id(node));
  }

  /** A node's {@link org.kithdb.Entity#id}. */
  public long id(int node) {
    return tx.publicId(place(node));
  }
}
