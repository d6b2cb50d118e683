package org.kithdb.internal.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/** Compares every answer of an index, and every refusal of a constraint, with a scan. */
class IndexModelTest {
  private static final List<String> LABELS = List.of("A", "B", "C");

  /** More than get relations of their own. */
  private static final List<String> TYPES = IntStream.range(0, 6).mapToObj(i -> "T" + i).toList();

  private static final List<String> KEYS = List.of("p", "q", "u", "v");
  private static final List<Rule> INDEXES =
      List.of(
          new Index("A", "p"),
          new Index(Scope.nodes("B", "p", "q")),
          new Index(Scope.edges("T0", "p")),
          new Index(Scope.edges("T1", "q", "p")));
  private static final List<Rule> UNIQUE =
      List.of(
          new Unique("B", "u"),
          new Unique(Scope.nodes("C", "u", "v")),
          new Unique(Scope.edges("T0", "u")));

  @TempDir Path folder;
  private Random random = new Random(0);
  private int refusals;
  private int found;

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void answersAreThoseOfAScanInEverySnapshotAndAfterReopening(int seed) throws IOException {
    random = new Random(seed);
    for (int life = 0; life < 3; life++) {
      try (Database db = Database.open(folder.resolve("db" + life))) {
        db.update(tx -> tx.declare(UNIQUE));
        for (int round = 0; round < 8; round++) {
          try (OpenReadTx before = db.beginRead()) {
            try (OpenWriteTx tx = db.beginWrite()) {
              changeSchema(GraphWriter.of(tx));
              for (int i = 0; i < 150; i++) {
                change(GraphWriter.of(tx));
              }
              compare(GraphReader.of(tx));
              if (random.nextInt(4) > 0) {
                tx.commit();
              }
            }
            compare(GraphReader.of(before));
          }
          if (round == 4) {
            db.checkpoint();
          }
        }
        assertThat(db.check().faults()).isEmpty();
        // Copied while it is open, so that the next life has a checkpoint and a log to replay.
        Path next = Files.createDirectory(folder.resolve("db" + (life + 1)));
        try (Stream<Path> files = Files.list(folder.resolve("db" + life))) {
          for (Path file : files.filter(it -> !it.endsWith(Disk.LOCK)).toList()) {
            Files.copy(file, next.resolve(file.getFileName()));
          }
        }
      }
    }
    assertThat(refusals).isGreaterThan(10);
    assertThat(found).isGreaterThan(1000);
  }

  private void changeSchema(GraphWriter tx) {
    Rule index = pick(INDEXES);
    tx.declare(new Drop(index.name()));
    tx.declare(INDEXES.stream().filter(it -> !it.equals(index) || random.nextBoolean()).toList());
    if (random.nextInt(4) == 0) {
      // One rewrites a property, and the other moves shared edges.
      String label = pick(LABELS);
      tx.declare(
          Nodes.of(label).property("u", Type.DOUBLE),
          Edges.of(label, pick(TYPES.subList(0, 2)), label));
    }
  }

  private void change(GraphWriter tx) {
    List<Long> nodes = all(tx, false);
    List<Long> edges = all(tx, true);
    int choice = nodes.isEmpty() ? 0 : random.nextInt(20);
    if (choice < 2) {
      tx.createNode(List.of(pick(LABELS)), Map.of("p", value("p")));
    } else if (choice < 6) {
      tx.createEdge(
          pick(nodes),
          pick(TYPES.subList(0, random.nextBoolean() ? 2 : 6)),
          pick(nodes),
          Map.of("p", value("p")));
    } else if (choice < 7) {
      tx.delete(pick(edges.isEmpty() || random.nextInt(3) == 0 ? nodes : edges));
    } else if (choice < 10) {
      long node = pick(nodes);
      String label = pick(LABELS);
      boolean present = random.nextInt(3) > 0;
      boolean collides = present && collides(tx, node, List.of(label), tx.properties(node));
      expect(collides, () -> tx.setLabel(node, label, present));
    } else {
      long id = pick(edges.isEmpty() || random.nextBoolean() ? nodes : edges);
      String key = pick(KEYS);
      Object value = random.nextInt(8) == 0 ? null : value(key);
      Map<String, Object> properties = tx.properties(id);
      properties.put(key, value);
      expect(collides(tx, id, names(tx, id), properties), () -> tx.setProperty(id, key, value));
    }
  }

  private void expect(boolean refused, Runnable change) {
    if (refused) {
      refusals++;
      assertThatThrownBy(change::run).isInstanceOf(ConstraintException.class);
    } else {
      change.run();
    }
  }

  private static boolean collides(
      GraphReader tx, long id, List<String> names, Map<String, Object> properties) {
    for (Rule rule : UNIQUE) {
      if (names.contains(rule.scope().label())) {
        List<Object> values = rule.scope().properties().stream().map(properties::get).toList();
        if (scan(tx, rule.scope(), row -> equal(values, row)).stream()
            .anyMatch(other -> other != id)) {
          return true;
        }
      }
    }
    return false;
  }

  private void compare(GraphReader tx) {
    for (IndexDeclaration rule : tx.schema().declarations(IndexDeclaration.class)) {
      Scope scope = rule.scope();
      ValueIndex index =
          tx.indexes(scope.onEdges(), scope.label()).stream()
              .filter(it -> it.scope().equals(scope))
              .findFirst()
              .orElseThrow();
      List<Long> held = scan(tx, scope, _ -> true);
      compare(tx, index, IndexRange.equal(List.of()), _ -> true);
      for (int i = 0; i < 4 && !held.isEmpty(); i++) {
        List<Object> some = values(tx, scope, pick(held));
        List<Object> leading = some.subList(0, random.nextInt(some.size()));
        int at = leading.size();
        compare(tx, index, IndexRange.equal(some), row -> equal(some, row));
        String start = RandomValues.text(random);
        compare(
            tx,
            index,
            IndexRange.startingWith(leading, start),
            row ->
                equal(leading, row)
                    && row.get(at) instanceof String text
                    && text.startsWith(start));
        Object one = some.get(at) != null ? some.get(at) : start;
        Object other = random.nextBoolean() ? null : one instanceof String ? start : value("p");
        Object min = i % 2 == 0 ? one : other;
        Object max = i % 2 == 0 ? other : one;
        boolean minIncluded = random.nextBoolean();
        boolean maxIncluded = random.nextBoolean();
        compare(
            tx,
            index,
            IndexRange.between(leading, min, minIncluded, max, maxIncluded),
            row ->
                equal(leading, row)
                    && (min == null || isBelow(min, row.get(at), minIncluded))
                    && (max == null || isBelow(row.get(at), max, maxIncluded)));
      }
    }
  }

  private void compare(
      GraphReader tx, ValueIndex index, IndexRange range, Predicate<List<Object>> test) {
    List<Long> expected = scan(tx, index.scope(), test);
    found += expected.size();
    assertThat(Arrays.stream(tx.findIds(index, range)).boxed().toList()).isEqualTo(expected);
    long[] ids = new long[expected.size() + 1];
    int count = tx.fetch(tx.seek(index, range, true), ids);
    assertThat(Arrays.stream(ids, 0, count).boxed().toList()).isEqualTo(expected.reversed());
  }

  private static boolean isBelow(Object left, Object right, boolean orEqual) {
    return ValueOrder.areComparable(left, right)
        && ValueOrder.compare(left, right) < (orEqual ? 1 : 0);
  }

  private static boolean equal(List<Object> leading, List<Object> row) {
    return IntStream.range(0, leading.size())
        .allMatch(i -> leading.get(i) != null && ValueOrder.equal(leading.get(i), row.get(i)));
  }

  private static List<Long> scan(GraphReader tx, Scope scope, Predicate<List<Object>> test) {
    return all(tx, scope.onEdges()).stream()
        .filter(id -> names(tx, id).contains(scope.label()))
        .map(id -> Map.entry(id, values(tx, scope, id)))
        .filter(row -> row.getValue().getFirst() != null && test.test(row.getValue()))
        .sorted(Map.Entry.comparingByValue(RandomValues::compare))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<Object> values(GraphReader tx, Scope scope, long id) {
    return scope.properties().stream().map(key -> tx.property(id, key)).toList();
  }

  private static List<String> names(GraphReader tx, long id) {
    return tx.findTable(id) instanceof StoredNodes ? tx.labels(id) : List.of(tx.type(id));
  }

  /** Ascending. */
  private static List<Long> all(GraphReader tx, boolean edges) {
    long commit = tx.commitNumber();
    Catalog catalog = tx.schema().catalog();
    return tx.atVersion(
        reader ->
            catalog.elements(StoredTable.class, commit).stream()
                .filter(table -> edges != (table instanceof StoredNodes))
                .flatMap(
                    table ->
                        IntStream.range(0, table.rowLimit(reader.version))
                            .filter(row -> table.exists(row, reader.version))
                            .mapToObj(row -> table.idOf(row, reader.version)))
                .toList());
  }

  private Object value(String key) {
    return switch (key) {
      case "u" ->
          random.nextBoolean() ? (Object) random.nextInt(12) : (Object) (double) random.nextInt(12);
      case "v" -> random.nextBoolean();
      default -> random.nextInt(3) == 0 ? RandomValues.text(random) : RandomValues.any(random);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
