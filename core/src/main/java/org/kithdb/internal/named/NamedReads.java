package org.kithdb.internal.named;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/** The methods of {@link ReadTx} that go by name. An unknown name finds nothing. */
public final class NamedReads {
  /** The nodes of a table that bear a label: all, or those on which an extra one is as given. */
  private record Bearers(NodeTable table, @Nullable Label extra, boolean present) {
    static Bearers of(StoredNodes table, String label) {
      return table.name().equals(label)
          ? new Bearers(table, table.mainLabelRemoved(), false)
          : new Bearers(table, table.label(label), true);
    }

    Stream<Node> among(ReadTx tx, IntStream rows) {
      return rows.filter(
              row -> tx.exists(table, row) && (extra == null || tx.hasLabel(extra, row) == present))
          .mapToObj(row -> new NamedNode(tx, table, row));
    }
  }

  private NamedReads() {}

  public static Optional<Node> node(ReadTx tx, long id) {
    return tableOf(tx, id) instanceof NodeTable table && tx.exists(table, (int) id)
        ? Optional.of(new NamedNode(tx, table, (int) id))
        : Optional.empty();
  }

  public static Optional<Edge> edge(ReadTx tx, long id) {
    return tableOf(tx, id) instanceof Relation relation && tx.exists(relation, (int) id)
        ? Optional.of(new NamedEdge(tx, relation, (int) id))
        : Optional.empty();
  }

  private static @Nullable Table tableOf(ReadTx tx, long id) {
    return ((SchemaView) tx.schema()).tableOf(id);
  }

  public static Stream<Node> nodes(ReadTx tx, String label) {
    return bearers(tx, label)
        .flatMap(nodes -> nodes.among(tx, IntStream.range(0, tx.rowLimit(nodes.table()))));
  }

  /** A key is unique only within its table, so the label's own table goes first. */
  public static Optional<Node> withKey(ReadTx tx, String label, Object key) {
    requireStorable(key);
    List<Bearers> all = bearers(tx, label).toList();
    if (!all.isEmpty() && all.stream().allMatch(nodes -> nodes.table().key().isEmpty())) {
      throw new SchemaException(
          label + " has no primary key. Find its nodes by a property instead.");
    }
    return all.stream()
        .sorted(Comparator.comparing(Bearers::present))
        .flatMap(nodes -> nodes.among(tx, rowsWithKey(tx, nodes.table(), key)))
        .findFirst();
  }

  /** The node with this key in this table, whichever other tables bear its label. */
  public static Optional<Node> withKey(ReadTx tx, NodeTable table, Object key) {
    return new Bearers(table, null, false).among(tx, rowsWithKey(tx, table, key)).findFirst();
  }

  private static IntStream rowsWithKey(ReadTx tx, NodeTable table, Object key) {
    return table.key().stream().flatMapToInt(property -> Arrays.stream(tx.findAll(property, key)));
  }

  /**
   * A search for a {@code Float} or a {@code UUID} is a mistake that finding nothing would hide.
   */
  private static void requireStorable(Object value) {
    requireNonNull(value, "A search needs a value, not null.");
    if (value instanceof List<?> list) {
      list.stream().filter(Objects::nonNull).forEach(NamedReads::requireStorable);
    } else if (ValueOrder.kind(value) == ValueOrder.Kind.NONE && !(value instanceof Double)) {
      throw Values.unstorable(value);
    }
  }

  public static List<Node> equal(ReadTx tx, String label, String name, Object value) {
    requireStorable(value);
    return find(tx, label, name, property -> tx.findAll(property, value)).toList();
  }

  public static List<Node> between(
      ReadTx tx, String label, String name, @Nullable Object min, @Nullable Object max) {
    // Each table's nodes are in order already, so this only merges.
    return find(tx, label, name, property -> tx.findBetween(property, min, max))
        .sorted((left, right) -> ValueOrder.compare(value(left, name), value(right, name)))
        .toList();
  }

  private static Object value(Node node, String name) {
    return requireNonNull(node.get(name));
  }

  private static Stream<Node> find(
      ReadTx tx, String label, String name, Function<Property, int[]> lookup) {
    return bearers(tx, label)
        .flatMap(
            nodes ->
                nodes.table().findProperty(name).stream()
                    .flatMap(property -> nodes.among(tx, Arrays.stream(lookup.apply(property)))));
  }

  private static Stream<Bearers> bearers(ReadTx tx, String label) {
    if (label.equals(NodeTable.UNLABELLED)) {
      return Stream.empty();
    }
    return tx.schema().tables().stream()
        .filter(table -> table.name().equals(label) || ((StoredNodes) table).hasLabel(label))
        .map(table -> Bearers.of((StoredNodes) table, label));
  }
}
