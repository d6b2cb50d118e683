package org.kithdb.internal.cypher.random;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.kithdb.schema.Edges.Shape;

/**
 * The content of a graph whose tables span two chunks and whose hubs have tree-shaped lists. Most
 * edges join nodes with close numbers, so loops, parallel edges and short cycles are common. Every
 * node and every edge has a unique {@code id}.
 */
final class SampleGraph {
  /** A label's nodes, whose ids are consecutive. */
  record Table(String label, int first, int size) {}

  record Edge(int source, int target, Map<String, Object> properties) {}

  /** The edges of a triple. With no shape, no schema declares it. */
  record Triple(Table from, String type, Table to, Shape shape, List<Edge> edges) {}

  static final Table A = new Table("A", 0, 4300);
  static final Table B = new Table("B", 4300, 4200);
  static final Table C = new Table("C", 8500, 30);
  static final List<Table> TABLES = List.of(A, B, C);
  static final int NODES = C.first + C.size;
  static final List<Integer> HUBS = List.of(7, 11, B.first + 3);
  private static final int HUB_DEGREE = 1050;

  /** Leaves holes among the rows, and labels that differ from their tables'. */
  private static final List<String> WEAR =
      List.of(
          "MATCH (n) WHERE n.id % 5 = 2 SET n:X",
          "MATCH (n) WHERE n.id % 401 = 9 SET n:Y",
          "MATCH (n:C) WHERE n.id % 4 = 0 SET n:A",
          "MATCH (n:A) WHERE n.id % 211 = 20 REMOVE n:A",
          "MATCH ()-[e]->() WHERE e.id % 53 = 0 DELETE e",
          "MATCH (n) WHERE n.id % 97 = 13 DETACH DELETE n");

  final List<Map<String, Object>> nodes = new ArrayList<>();
  final List<Triple> triples = new ArrayList<>();
  private final Dice dice;
  private int edgeCount;

  SampleGraph(Dice dice) {
    this.dice = dice;
    for (int id = 0; id < NODES; id++) {
      nodes.add(properties(id, Field.OF_NODES));
      if (id < A.size) {
        // One zone or nanosecond would keep the whole column from being read as packed.
        nodes.getLast().computeIfPresent(Field.MOMENT.key, (_, it) -> packable((ZonedDateTime) it));
      }
    }
    // These come first, so that with no schema the busy triples start in the shared table.
    for (Table from : TABLES) {
      for (Table to : TABLES) {
        for (String type : List.of("S", "T")) {
          join(triple(from, type, to, null), 50, _ -> dice.below(30), _ -> dice.below(30));
        }
      }
    }
    Triple knows = local(triple(A, "K", A, Shape.UNDIRECTED), 4000);
    join(knows, HUB_DEGREE, _ -> 7, _ -> dice.below(A.size));
    join(knows, HUB_DEGREE, _ -> dice.below(A.size), _ -> 11);
    join(local(triple(A, "R", A, Shape.DIRECTED), 5000), HUB_DEGREE, _ -> 7, i -> 3 * i);
    join(local(triple(A, "R", B, Shape.DIRECTED), 3000), HUB_DEGREE, i -> 4 * i, _ -> 3);
    local(triple(B, "F", B, Shape.UNDIRECTED), 4500);
    join(triple(B, "OF", A, Shape.SINGLE), B.size - 80, i -> i, i -> i % 4 == 0 ? 11 : near(i, A));
    join(triple(B, "UP", B, Shape.SINGLE), B.size / 2, i -> 2 * i, i -> 2 * (i / 3));
  }

  static Table table(String label) {
    return TABLES.stream().filter(table -> table.label.equals(label)).findAny().orElseThrow();
  }

  /** Gives {@code cypher} the statements that create the nodes. */
  void createNodes(BiConsumer<String, Map<String, Object>> cypher) {
    for (Table table : TABLES) {
      cypher.accept(
          "UNWIND $rows AS row CREATE (n:%s {id: row.id}) SET n = row".formatted(table.label),
          Map.of("rows", nodes.subList(table.first, table.first + table.size)));
    }
  }

  static void createEdges(Triple triple, BiConsumer<String, Map<String, Object>> cypher) {
    cypher.accept(
        """
        UNWIND $rows AS row MATCH (a:%s {id: row[0]}) MATCH (b:%s {id: row[1]})
        CREATE (a)-[e:%s]->(b) SET e = row[2]"""
            .formatted(triple.from.label, triple.to.label, triple.type),
        Map.of(
            "rows",
            triple.edges.stream()
                .map(edge -> List.of((long) edge.source, (long) edge.target, edge.properties))
                .toList()));
  }

  static void wear(BiConsumer<String, Map<String, Object>> cypher) {
    WEAR.forEach(statement -> cypher.accept(statement, Map.of()));
  }

  void create(BiConsumer<String, Map<String, Object>> cypher) {
    createNodes(cypher);
    triples.forEach(triple -> createEdges(triple, cypher));
    wear(cypher);
  }

  private static ZonedDateTime packable(ZonedDateTime moment) {
    return moment.withZoneSameInstant(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
  }

  private Triple triple(Table from, String type, Table to, Shape shape) {
    triples.add(new Triple(from, type, to, shape, new ArrayList<>()));
    return triples.getLast();
  }

  private Triple local(Triple triple, int count) {
    int[] sources = IntStream.generate(() -> dice.below(triple.from.size)).limit(count).toArray();
    join(triple, count, i -> sources[i], i -> near(sources[i], triple.to));
    return triple;
  }

  private int near(int row, Table table) {
    return dice.chance(5)
        ? dice.below(table.size)
        : Math.floorMod(row + dice.between(-2, 2), table.size);
  }

  private void join(Triple triple, int count, IntUnaryOperator source, IntUnaryOperator target) {
    for (int i = 0; i < count; i++) {
      triple.edges.add(
          new Edge(
              triple.from.first + source.applyAsInt(i),
              triple.to.first + target.applyAsInt(i),
              properties(edgeCount++, Field.OF_EDGES)));
    }
  }

  private Map<String, Object> properties(long id, List<Field> fields) {
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put("id", id);
    for (Field field : fields) {
      if (dice.chance(field.percentPresent())) {
        properties.put(field.key, field.draw(dice));
      }
    }
    return properties;
  }
}
