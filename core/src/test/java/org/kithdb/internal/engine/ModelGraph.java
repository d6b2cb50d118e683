package org.kithdb.internal.engine;

import static org.kithdb.ReadTx.NONE;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/**
 * A graph in plain collections. It makes random changes to itself and to a transaction, and
 * describes either in the same words, working out derived data by brute force.
 */
final class ModelGraph {
  static final List<Declaration> TABLES =
      List.of(
          Nodes.of("N")
              .key("id", Type.LONG)
              .extraLabel("Red")
              .property("rank", Type.INT)
              .property("text", Type.STRING)
              .dictionary("word")
              .property("any", Type.ANY),
          Edges.of("N", "LINK", "N").property("time", Type.LONG),
          Edges.of("N", "PEER", "N").undirected().property("time", Type.LONG),
          Edges.of("N", "PARENT", "N").single().property("time", Type.LONG));

  private static final Pattern PAIR = Pattern.node("a", "N").and("b", "N");

  static final List<Declaration> DERIVED =
      List.of(
          new Index("N", "text"),
          new Index("N", "word"),
          new DerivedRoot("N", "root", "PARENT"),
          DerivedList.of("dated", PAIR.edge("e", "a", "LINK", "b"), "b")
              .per("a")
              .orderBy("e.time")
              .inline("b.rank"),
          DerivedList.of(
                  "twoSteps",
                  PAIR.and("c", "N")
                      .edge("a", "LINK", "b")
                      .edge("b", "LINK", "c")
                      .withLabel("b", "Red")
                      .different("a", "c"),
                  "c")
              .per("a")
              .inline("b.root"),
          DerivedCount.of("links", PAIR.edge("a", "LINK", "b").edge("p", "a", "PEER", "b"), "p")
              .plus(PAIR.edge("a", "PARENT", "b").edge("p", "a", "PEER", "b"), "p", 10),
          DerivedList.of(
                  "linkedPeers", PAIR.edge("p", "a", "PEER", "b").between("p.links", 1, 999), "b")
              .orderBy("p.links")
              .inline("a"),
          DerivedList.of("ranked", Pattern.node("a", "N"), "a").orderBy("a.rank"));

  private static final List<String> TYPES = List.of("LINK", "PEER", "PARENT");
  private static final List<String> PROPERTIES = List.of("rank", "text", "word", "any");

  /** "Aa" and "BB" have the same hash code. */
  private static final List<String> TEXTS = List.of("", "Aa", "BB", "żółć 🙂", "long ".repeat(900));

  private static final int KEYS = 14;

  private record Edge(String type, int row, int from, int to, Long time) {}

  /** By row: the properties, with the key as "id" and the label as "Red". */
  private final TreeMap<Integer, Map<String, Object>> nodes = new TreeMap<>();

  private final List<Edge> edges = new ArrayList<>();
  private boolean derived;

  ModelGraph copy() {
    var copy = new ModelGraph();
    nodes.forEach((row, properties) -> copy.nodes.put(row, new HashMap<>(properties)));
    copy.edges.addAll(edges);
    copy.derived = derived;
    return copy;
  }

  void change(WriteTx tx, Random random) {
    NodeTable table = tx.schema().table("N");
    int choice = nodes.isEmpty() ? 0 : random.nextInt(100);
    if (choice < 15) {
      long key = random.nextLong(-1, KEYS - 1);
      if (tx.find(table, key) == NONE) {
        nodes.put(tx.addNode(table, key), new HashMap<>(Map.of("id", key, "Red", false)));
      }
    } else if (choice < 19) {
      int node = anyNode(random);
      tx.deleteNode(table, node);
      nodes.remove(node);
      edges.removeIf(edge -> edge.from == node || edge.to == node);
    } else if (choice < 55) {
      addEdge(tx, TYPES.get(random.nextInt(3)), anyNode(random), anyNode(random));
    } else if (choice < 75 && !edges.isEmpty()) {
      changeEdge(tx, edges.remove(random.nextInt(edges.size())), random);
    } else if (choice < 80) {
      int node = anyNode(random);
      boolean red = random.nextBoolean();
      tx.setLabel(table.label("Red"), node, red);
      nodes.get(node).put("Red", red);
    } else if (choice < 99) {
      int node = anyNode(random);
      String name = PROPERTIES.get(random.nextInt(4));
      Object value = random.nextInt(5) == 0 ? null : valueFor(name, random);
      tx.set(table.property(name), node, value);
      nodes.get(node).put(name, value);
    } else {
      declareDerived(tx);
    }
  }

  void declareDerived(WriteTx tx) {
    tx.declare(DERIVED);
    derived = true;
  }

  private void addEdge(WriteTx tx, String type, int from, int to) {
    if (!type.equals("PARENT") || (parentOf(from) == NONE && rootOf(to) != from)) {
      edges.add(new Edge(type, tx.addEdge(relation(tx, type), from, to), from, to, null));
    }
  }

  private void changeEdge(WriteTx tx, Edge edge, Random random) {
    Relation relation = relation(tx, edge.type);
    if (random.nextInt(3) == 0) {
      tx.deleteEdge(relation, edge.row);
    } else {
      Long time = random.nextInt(6) == 0 ? null : Long.valueOf(random.nextLong(-2, 3));
      tx.set(relation.property("time"), edge.row, time);
      edges.add(new Edge(edge.type, edge.row, edge.from, edge.to, time));
    }
  }

  private static Object valueFor(String property, Random random) {
    List<?> values =
        switch (property) {
          case "rank" -> List.of(0, 1, -1, Integer.MIN_VALUE);
          case "any" ->
              List.of(
                  true,
                  7,
                  Long.MIN_VALUE,
                  -0.0,
                  LocalDate.of(1, 1, 1),
                  Instant.ofEpochMilli(-1),
                  "",
                  Arrays.asList(1, null, List.of("x")));
          default -> TEXTS;
        };
    return values.get(random.nextInt(values.size()));
  }

  private int anyNode(Random random) {
    return List.copyOf(nodes.keySet()).get(random.nextInt(nodes.size()));
  }

  private List<Edge> edges(String type) {
    return edges.stream().filter(edge -> edge.type.equals(type)).toList();
  }

  private int parentOf(int node) {
    return edges("PARENT").stream()
        .filter(e -> e.from == node)
        .mapToInt(Edge::to)
        .findAny()
        .orElse(NONE);
  }

  private int rootOf(int node) {
    return parentOf(node) == NONE ? node : rootOf(parentOf(node));
  }

  private long linksBeside(Edge peer) {
    return edges.stream()
        .filter(
            e ->
                (e.from == peer.from && e.to == peer.to)
                    || (e.from == peer.to && e.to == peer.from))
        .mapToInt(e -> e.type.equals("LINK") ? 1 : e.type.equals("PARENT") ? 10 : 0)
        .sum();
  }

  /** Every fact about the model, sorted. */
  List<String> facts() {
    var facts = new Facts();
    facts.add("count", "N", nodes.size());
    TYPES.forEach(type -> facts.add("count", type, edges(type).size()));
    nodes.forEach(
        (row, properties) -> {
          facts.add("key", properties.get("id"), row, properties.get("Red"));
          PROPERTIES.forEach(name -> facts.add("property", row, name, properties.get(name)));
          for (String name : List.of("text", "word")) {
            if (properties.get(name) != null) {
              facts.add("found", name, properties.get(name), row);
            }
          }
        });
    for (Edge e : edges) {
      facts.add("edge", e.type, e.row, e.from, e.to, e.time);
      facts.add("out", e.type, e.from, e.to, e.row);
      facts.add("in", e.type, e.to, e.from, e.row);
      if (e.type.equals("PEER") && e.from != e.to) {
        facts.add("out", e.type, e.to, e.from, e.row);
        facts.add("in", e.type, e.from, e.to, e.row);
      }
    }
    if (derived) {
      addDerivedFacts(facts);
    }
    return facts.sorted();
  }

  private void addDerivedFacts(Facts facts) {
    nodes.forEach(
        (row, properties) -> {
          facts.add("root", row, rootOf(row));
          if (properties.get("rank") != null) {
            facts.add("ranked", 0, properties.get("rank"), row, 0);
          }
        });
    for (Edge first : edges("LINK")) {
      Map<String, Object> middle = nodes.get(first.to);
      if (first.time != null) {
        facts.add(
            "dated",
            first.from,
            first.time,
            first.to,
            Objects.requireNonNullElse(middle.get("rank"), 0));
      }
      for (Edge second : edges("LINK")) {
        if (second.from == first.to && middle.get("Red").equals(true) && second.to != first.from) {
          facts.add("twoSteps", first.from, second.to, second.to, rootOf(first.to));
        }
      }
    }
    for (Edge peer : edges("PEER")) {
      long links = linksBeside(peer);
      facts.add("links", peer.row, links);
      if (links > 0) {
        facts.add("linkedPeers", 0, links, peer.to, peer.from);
        if (peer.from != peer.to) {
          facts.add("linkedPeers", 0, links, peer.from, peer.to);
        }
      }
    }
  }

  /** Every fact that a transaction can see, sorted. */
  static List<String> facts(ReadTx tx) {
    var facts = new Facts();
    Schema schema = tx.schema();
    NodeTable table = schema.table("N");
    facts.add("count", "N", tx.count(table));
    for (long key = -1; key < KEYS; key++) {
      int row = tx.find(table, key);
      if (row != NONE) {
        facts.add(
            "key", tx.get(table.property("id"), row), row, tx.hasLabel(table.label("Red"), row));
      }
    }
    for (int row : rows(tx, table)) {
      PROPERTIES.forEach(
          name -> facts.add("property", row, name, tx.get(table.property(name), row)));
    }
    for (String name : List.of("text", "word")) {
      for (String text : TEXTS) {
        Arrays.stream(tx.findAll(table.property(name), text))
            .forEach(row -> facts.add("found", name, text, row));
      }
    }
    TYPES.forEach(type -> addEdgeFacts(tx, relation(tx, type), facts));
    if (schema.declarations().containsAll(DERIVED)) {
      for (int row : rows(tx, table)) {
        facts.add("root", row, tx.getInt(table.property("root"), row));
      }
      Relation peers = relation(tx, "PEER");
      for (int row : rows(tx, peers)) {
        facts.add("links", row, tx.getInt(peers.property("links"), row));
      }
      addListFacts(tx, "dated", "b.rank", facts);
      addListFacts(tx, "twoSteps", "b.root", facts);
      addListFacts(tx, "linkedPeers", "a", facts);
      addListFacts(tx, "ranked", null, facts);
    }
    return facts.sorted();
  }

  private static void addEdgeFacts(ReadTx tx, Relation relation, Facts facts) {
    String type = relation.type();
    facts.add("count", type, tx.count(relation));
    for (int row : rows(tx, relation)) {
      Object time = tx.get(relation.property("time"), row);
      facts.add("edge", type, row, tx.source(relation, row), tx.target(relation, row), time);
    }
    EdgeCursor out = tx.cursor(relation.out());
    EdgeCursor in = tx.cursor(relation.in());
    for (int node = 0; node < tx.rowLimit(relation.source()); node++) {
      for (out.seek(node); out.next(); ) {
        facts.add("out", type, node, out.neighbour(), out.edge());
      }
      for (in.seekEnd(node); in.previous(); ) {
        facts.add("in", type, node, in.neighbour(), in.edge());
      }
    }
  }

  private static void addListFacts(ReadTx tx, String name, String inline, Facts facts) {
    Adjacency list = tx.schema().list(name);
    EdgeCursor cursor = tx.cursor(list);
    for (int owner = 0; owner < tx.rowLimit(list.neighbours()); owner++) {
      long lastKey = Long.MIN_VALUE;
      for (cursor.seek(owner); cursor.next(); lastKey = cursor.key()) {
        int field = inline == null ? 0 : cursor.intField(list.field(inline));
        facts.add(
            cursor.key() < lastKey ? "unsorted" : name,
            owner,
            cursor.key(),
            cursor.neighbour(),
            field);
      }
    }
  }

  private static int[] rows(ReadTx tx, Table table) {
    return IntStream.range(0, tx.rowLimit(table)).filter(row -> tx.exists(table, row)).toArray();
  }

  private static Relation relation(ReadTx tx, String type) {
    return tx.schema().relation("N", type, "N");
  }

  private static final class Facts {
    private final List<String> lines = new ArrayList<>();

    void add(Object... parts) {
      lines.add(Arrays.toString(parts));
    }

    List<String> sorted() {
      return lines.stream().sorted().toList();
    }
  }
}
