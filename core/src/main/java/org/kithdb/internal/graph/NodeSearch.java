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
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.index.IndexRange;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.ValueIndex;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/** Finds nodes by label, key and value. An unknown name finds nothing. */
final class NodeSearch {

  /** The nodes of one table that bear a label. */
  private record Labelled(StoredNodes table, LabelPredicate predicate) {
    Stream<Node> among(GraphReader tx, IntStream rows) {
      return rows.filter(row -> tx.exists(table, row) && predicate.test(tx, row))
          .mapToObj(row -> new NamedNode(tx, Ids.of(table.id, row)));
    }
  }

  private NodeSearch() {}

  static Stream<Node> nodes(GraphReader tx, String label) {
    return StreamSupport.stream(new LabelScan(tx, tx.schema().labelled(label)), false);
  }

  /** By the key of the label's table, or else by those of the tables that its nodes are in. */
  static Optional<Node> withKey(GraphReader tx, String label, Object given) {
    Object key = storable(given);
    if (keyOf(tx, label).isPresent()) {
      return named(tx, tx.findByKey(label, key)).findFirst();
    }
    List<Labelled> all = labelled(tx, label).toList();
    if (!all.isEmpty() && all.stream().allMatch(nodes -> keyOf(tx, nodes.table()).isEmpty())) {
      throw new SchemaException(
          label + " has no primary key. Find its nodes by a property instead.");
    }
    return all.stream()
        .flatMap(nodes -> nodes.among(tx, rowsWithKey(tx, nodes.table(), key)))
        .findFirst();
  }

  private static IntStream rowsWithKey(ReadTx tx, NodeTable table, Object key) {
    return keyOf(tx, table).stream()
        .flatMapToInt(property -> Arrays.stream(tx.findAll(property, key)));
  }

  private static Optional<Property> keyOf(ReadTx tx, NodeTable table) {
    return Optional.ofNullable(((StoredNodes) table).key(tx.commitNumber()))
        .map(key -> key.property);
  }

  private static Optional<String> keyOf(GraphReader tx, String label) {
    long commit = tx.commitNumber();
    return tx.schema()
        .findTable(label)
        .filter(_ -> !label.equals(NodeTable.UNLABELLED))
        .map(table -> ((StoredNodes) table).key(commit))
        .map(key -> key.property.nameAt(commit));
  }

  private static Stream<Node> named(GraphReader tx, long[] ids) {
    return Arrays.stream(ids).mapToObj(id -> new NamedNode(tx, id));
  }

  private static Object storable(Object given) {
    Object value = JavaValues.toStored(requireNonNull(given, "A search needs a value, not null."));
    requireStorable(value);
    return value;
  }

  /** A search for what cannot be stored is a mistake that finding nothing would hide. */
  private static void requireStorable(Object value) {
    if (value instanceof List<?> list) {
      list.stream().filter(Objects::nonNull).forEach(NodeSearch::requireStorable);
    } else if (ValueKind.of(JavaValues.toStored(value)) == null) {
      throw Values.unstorable(value);
    }
  }

  static List<Node> equal(GraphReader tx, String label, String name, Object given) {
    Object value = storable(given);
    if (keyOf(tx, label).filter(name::equals).isPresent()) {
      return named(tx, tx.findByKey(label, value)).toList();
    }
    ValueIndex index = Rules.startingWith(name, tx.indexes(false, label));
    if (index == null) {
      return find(tx, label, name, property -> tx.findAll(property, value)).toList();
    }
    long[] ids = tx.findIds(index, IndexRange.equal(List.of(value)));
    Arrays.sort(ids);
    return named(tx, ids).toList();
  }

  static List<Node> between(
      GraphReader tx, String label, String name, @Nullable Object from, @Nullable Object to) {
    Object min = from == null ? null : JavaValues.toStored(from);
    Object max = to == null ? null : JavaValues.toStored(to);
    IndexRange.requireBounds(min, max);
    ValueIndex index = Rules.startingWith(name, tx.indexes(false, label));
    if (index != null) {
      return named(tx, tx.findIds(index, IndexRange.between(List.of(), min, true, max, true)))
          .toList();
    }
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
                Stream.ofNullable(
                        ((StoredNodes) nodes.table()).findProperty(name, tx.commitNumber()))
                    .flatMap(property -> nodes.among(tx, Arrays.stream(lookup.apply(property)))));
  }

  private static Stream<Labelled> labelled(GraphReader tx, String label) {
    // By id, as an index has them.
    return tx.schema().labelled(label).stream()
        .sorted(Comparator.comparingInt(it -> it.table().id))
        .map(it -> new Labelled(it.table(), it));
  }
}
