package org.kithdb.internal.cypher.random;

import static org.kithdb.schema.Type.ANY;
import static org.kithdb.schema.Type.INT;
import static org.kithdb.schema.Type.LONG;
import static org.kithdb.schema.Type.STRING;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.WriteTx;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Scope;

/**
 * A small graph with all that the planner can choose between, and many nulls, loops and ties. Half
 * are wide: they also have undeclared labels, types and values, and nodes outside their label's
 * table.
 */
final class RandomGraph {
  private static final List<Object> MIXED =
      List.of(1L, 2L, 2.0, 1.5, Double.NaN, "p", "pq", "q", true, List.of(1L), LocalDate.EPOCH);

  private final SplittableRandom random;
  private final WriteTx tx;

  private RandomGraph(SplittableRandom random, WriteTx tx) {
    this.random = random;
    this.tx = tx;
  }

  static Database create(SplittableRandom random, boolean wide) {
    Database database = Database.inMemory(GraphKind.TWO_THREADS);
    database.update(tx -> tx.declare(schema()));
    database.update(tx -> new RandomGraph(random, tx).fill(wide));
    return database;
  }

  private static List<Declaration> schema() {
    Pattern owned = Pattern.node("b", "B").and("a", "A").edge("b", "OF", "a");
    Pattern liked = owned.and("fan", "A").edge("like", "fan", "R", "b");
    return List.of(
        Nodes.of("A").key("id", LONG).property("n", INT).property("s", STRING).extraLabel("X"),
        Nodes.of("B").key("id", LONG).property("n", LONG).property("s", ANY).extraLabel("X"),
        Edges.of("A", "K", "A").undirected().property("n", INT),
        Edges.of("A", "R", "A").property("n", INT),
        Edges.of("A", "R", "B").property("n", LONG),
        Edges.of("B", "OF", "A").single(),
        Edges.of("B", "UP", "B").single(),
        new Index("A", "n"),
        new Index("A", "s"),
        new Index("B", "n"),
        new Index("A", "m"),
        new Index("X", "m"),
        new Index(Scope.nodes("X", "s", "n")),
        new Index(Scope.edges("R", "n")),
        new Index(Scope.edges("K", "n")),
        new Index(Scope.edges("S", "n")),
        DerivedList.of("owned", owned, "b").per("a").orderBy("b.n"),
        DerivedList.of("allOwned", owned, "b").orderBy("b.n").inline("a"),
        DerivedList.of("marked", owned.withLabel("b", "X"), "b").per("a"),
        DerivedList.of("fans", liked, "fan").per("a").orderBy("like.n").inline("b"),
        DerivedList.of("fansOnly", liked, "b").per("fan").orderBy("b.n"),
        DerivedList.of("otherFans", liked.different("fan", "a"), "a")
            .per("fan")
            .orderBy("b.n")
            .inline("b"),
        DerivedList.of(
                "likes", Pattern.node("a", "A").and("b", "B").edge("like", "a", "R", "b"), "b")
            .per("a")
            .orderBy("like.n")
            .inline("like"),
        DerivedList.of(
                "ups", Pattern.node("b", "B").and("up", "B").edge("link", "b", "UP", "up"), "b")
            .per("up")
            .orderBy("b.n")
            .inline("link"),
        DerivedList.of("byFan", liked, "b").per("a").orderBy("fan"));
  }

  private void fill(boolean wide) {
    List<Node> as = nodes("A");
    List<Node> bs = nodes("B");
    for (int i = 0; i < 7; i++) {
      tx.createEdge(pick(as), "K", pick(as), number());
      tx.createEdge(pick(as), "R", pick(as), number());
      tx.createEdge(pick(as), "R", pick(bs), number());
    }
    for (Node b : bs) {
      if (random.nextInt(6) > 0) {
        tx.createEdge(b, "OF", pick(as));
      }
      if (random.nextBoolean()) {
        tx.createEdge(b, "UP", pick(bs));
      }
    }
    if (wide) {
      widen(as, bs);
    }
    // Leaves a hole among the rows.
    Node gone = pick(bs);
    gone.edges(Direction.BOTH).forEach(tx::delete);
    tx.delete(gone);
  }

  private void widen(List<Node> as, List<Node> bs) {
    List<Node> all = new ArrayList<>(as);
    all.addAll(bs);
    for (long id = 8; id < 14; id++) {
      Map<String, Object> properties = number();
      properties.put("id", id);
      Node node = tx.createNode(pick(List.of("C", "D", "E", "_")), properties);
      tx.addLabel(node, pick(List.of("A", "B", "X", "C")));
      all.add(node);
    }
    for (int i = 0; i < 24; i++) {
      Node source = pick(all);
      Node target = random.nextInt(8) == 0 ? source : pick(all);
      tx.createEdge(source, pick(List.of("K", "R", "S", "S", "T")), target, number());
    }
    for (Node node : all) {
      if (random.nextBoolean()) {
        tx.setProperty(node, "m", pick(MIXED));
      }
    }
    tx.removeLabel(pick(as), "A");
    tx.removeLabel(pick(bs), "B");
  }

  private List<Node> nodes(String label) {
    List<Node> nodes = new ArrayList<>();
    for (long id = 0; id < 8; id++) {
      Map<String, Object> properties = number();
      properties.put("id", id);
      if (random.nextInt(4) > 0) {
        properties.put(
            "s", label.equals("B") && random.nextBoolean() ? (Object) 1L : pick(List.of("p", "q")));
      }
      nodes.add(tx.createNode(label, properties));
      if (random.nextBoolean()) {
        tx.addLabel(nodes.getLast(), "X");
      }
    }
    return nodes;
  }

  private Map<String, Object> number() {
    return new HashMap<>(random.nextInt(5) == 0 ? Map.of() : Map.of("n", random.nextInt(4)));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
