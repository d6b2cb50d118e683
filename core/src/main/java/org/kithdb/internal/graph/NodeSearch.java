package org.kithdb.internal.graph;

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
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/** Finds nodes by label, key and value. An unknown name finds nothing. */
final class NodeSearch {
  private static final int SCANNED_AT_ONCE = 256;

  /** The nodes of one table that bear a label. */
  private record Labelled(StoredNodes table, LabelPredicate predicate) {
    Stream<Node> among(GraphReader tx, IntStream rows) {
      return rows.filter(row -> tx.exists(table, row) && predicate.test(tx, row))
          .mapToObj(row -> new NamedNode(tx, Ids.of(table.id, row)));
    }
  }

  private NodeSearch() {}

  static Stream<Node> nodes(GraphReader tx, String label) {
    return tx.schema().labelled(label).stream()
        .flatMap(
            predicate ->
                Stream.iterate(
                        scan(tx, predicate, 0),
                        rows -> rows.length > 0,
                        rows -> scan(tx, predicate, rows[rows.length - 1] + 1))
                    .flatMap(
                        rows ->
                            new Labelled(predicate.table(), predicate)
                                .among(tx, Arrays.stream(rows))));
  }

  private static int[] scan(GraphReader tx, LabelPredicate predicate, int from) {
    int[] rows = new int[SCANNED_AT_ONCE];
    return Arrays.copyOf(rows, tx.scan(predicate, from, rows));
  }

  /** A key is unique only within its table, so the label's own table goes first. */
  static Optional<Node> withKey(GraphReader tx, String label, Object key) {
    requireStorable(key);
    List<Labelled> all = labelled(tx, label).toList();
    if (!all.isEmpty() && all.stream().allMatch(nodes -> nodes.table().key().isEmpty())) {
      throw new SchemaException(
          label + " has no primary key. Find its nodes by a property instead.");
    }
    return all.stream()
        .sorted(Comparator.comparing(nodes -> !nodes.table().name().equals(label)))
        .flatMap(nodes -> nodes.among(tx, rowsWithKey(tx, nodes.table(), key)))
        .findFirst();
  }

  private static IntStream rowsWithKey(ReadTx tx, NodeTable table, Object key) {
    return table.key().stream().flatMapToInt(property -> Arrays.stream(tx.findAll(property, key)));
  }

  /** A search for what no property can hold is a mistake that finding nothing would hide. */
  private static void requireStorable(Object value) {
    requireNonNull(value, "A search needs a value, not null.");
    if (value instanceof List<?> list) {
      list.stream().filter(Objects::nonNull).forEach(NodeSearch::requireStorable);
    } else if (ValueKind.of(JavaValues.toStored(value)) == null) {
      throw Values.unstorable(value);
    }
  }

  static List<Node> equal(GraphReader tx, String label, String name, Object value) {
    requireStorable(value);
    return find(tx, label, name, property -> tx.findAll(property, value)).toList();
  }

  static List<Node> between(
      GraphReader tx, String label, String name, @Nullable Object min, @Nullable Object max) {
    // Each table's nodes are in order already, so this only merges.
    return find(tx, label, name, property -> tx.findBetween(property, min, max))
        .sorted((left, right) -> ValueOrder.compare(value(left, name), value(right, name)))
        .toList();
  }

  private static Object value(Node node, String name) {
    return requireNonNull(node.get(name));
  }

  private static Stream<Node> find(
      GraphReader tx, String label, String name, Function<Property, int[]> lookup) {
    return labelled(tx, label)
        .flatMap(
            nodes ->
                nodes.table().findProperty(name).stream()
                    .flatMap(property -> nodes.among(tx, Arrays.stream(lookup.apply(property)))));
  }

  private static Stream<Labelled> labelled(GraphReader tx, String label) {
    return tx.schema().labelled(label).stream().map(it -> new Labelled(it.table(), it));
  }
}
