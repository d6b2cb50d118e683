package org.kithdb.internal.cypher.random;

import java.util.List;
import java.util.Map;

/**
 * Ends a {@link RandomMatch} with changes that cannot fail, and whose effect is the same in any
 * order of the rows. They keep ids unique, and the graph close to its {@link SampleGraph}.
 */
final class RandomWrite {
  /** Statements that give the whole graph. */
  static final List<Query> DUMP =
      List.of(
          new Query(
              "MATCH (n) RETURN labels(n), properties(n)",
              List.of(Map.of()),
              List.of(Query.Precision.UNORDERED),
              false,
              false),
          Query.unordered(
              "MATCH (a)-[e]->(b) RETURN a.id, type(e), properties(e), b.id", Map.of()));

  private final SampleGraph graph;
  private final Dice dice;
  private long serial;

  RandomWrite(SampleGraph graph, Dice dice) {
    this.graph = graph;
    this.dice = dice;
  }

  Query next() {
    serial++;
    var match = new RandomMatch(graph, dice);
    String text = match.text() + ending(match);
    return new Query(text, match.scope.parameterSets().subList(0, 1), List.of(), false, false);
  }

  private String ending(RandomMatch match) {
    RandomExpression scope = match.scope;
    String node = dice.among(scope.nodes);
    String other = dice.among(scope.nodes);
    String edge = scope.edges.isEmpty() ? null : dice.among(scope.edges);
    Field field = scope.field();
    return switch (dice.below(edge == null ? 10 : 14)) {
      case 0 -> "SET %s.%s = %s RETURN count(*)".formatted(node, field.key, scope.typed(field));
      case 1, 2 -> {
        scope.nodes.retainAll(List.of(node));
        scope.edges.clear();
        scope.integers.clear();
        String value = scope.of(field, 2) + (field == Field.SMALL ? " % 8" : "");
        // Sums of tenths are compared on the understanding that they are of a modest size.
        String key = field == Field.TENTHS ? Field.REAL.key : field.key;
        yield "WITH DISTINCT %1$s SET %1$s.%2$s = %3$s RETURN %1$s.id, %1$s.%2$s"
            .formatted(node, key, value);
      }
      case 3 ->
          "WITH %1$s, count(*) AS c SET %1$s += {huge: c, rare: c %% 3} RETURN sum(%1$s.huge)"
              .formatted(node);
      case 4 ->
          dice.pick("SET %s:X", "REMOVE %s:X", "SET %s:Y", "REMOVE %s." + field.key).formatted(node)
              + "\nWITH count(*) AS c MATCH (x:X) RETURN c, count(x.%s)".formatted(field.key);
      case 5 ->
          "WITH DISTINCT %1$s WHERE %1$s.id > %2$d\nWITH * ORDER BY %1$s.id LIMIT 25 DETACH DELETE %1$s"
              .formatted(node, dice.pick(11, SampleGraph.B.first() + 3));
      case 6, 7 ->
          """
          WITH DISTINCT %s AS a, %s AS b WHERE a.id + b.id >= 0
          WITH * ORDER BY a.id, b.id LIMIT 60
          CREATE (a)-[e:%s {id: %s, small: a.small, word: b.word}]->(b)
          RETURN a.id, b.id, COUNT { (a)--() }"""
              .formatted(node, other, dice.pick("K", "R", "F", "S"), edgeId("a", "b"));
      case 8 ->
          """
          WITH DISTINCT %s AS a WHERE a IS NOT NULL WITH * ORDER BY a.id LIMIT 40
          WITH collect(a) AS found UNWIND range(0, size(found) - 1) AS i WITH found[i] AS a, i
          CREATE (b:%s {id: %d + i, small: a.small, real: a.real, mixed: a.word, colour: a.colour})
          CREATE (b)-[:OF {id: %s}]->(a)"""
              .formatted(node, dice.pick("A", "B", "B:X"), 10_000 + 40 * serial, edgeId("a", "b"));
      case 9 ->
          """
          WITH %s AS a WHERE a IS NOT NULL WITH * ORDER BY a.id LIMIT 50
          MERGE (b:C {id: %d + a.id %% 40}) ON CREATE SET b.small = 0
          MERGE (a)-[e:T]->(b) ON CREATE SET e.id = %s ON MATCH SET e.word = 'again'
          RETURN b.id, count(e)"""
              .formatted(node, SampleGraph.C.first(), edgeId("a", "b"));
      case 10, 11 ->
          "WITH %1$s WHERE %1$s.id %% 5 = %2$d DELETE %1$s".formatted(edge, dice.below(5));
      default -> {
        Field changed = dice.among(Field.OF_EDGES);
        yield "SET %s.%s = %s"
            .formatted(edge, changed.key, dice.pick("null", scope.typed(changed)));
      }
    };
  }

  private String edgeId(String source, String target) {
    return "%d + %s.id * 1000000 + %s.id".formatted(serial * 1_000_000_000_000L, source, target);
  }
}
