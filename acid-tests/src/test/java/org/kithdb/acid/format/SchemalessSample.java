package org.kithdb.acid.format;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;

/**
 * A made-up graph that Cypher creates, with what {@link SampleGraph} lacks because format 1 had no
 * place for it. Its names share a prefix, for which the statements have {@code #}.
 */
record SchemalessSample(String prefix) {
  private static final List<String> CHANGES =
      List.of(
          "CREATE INDEX #Sizes FOR (s:#Star) ON (s.size, s.name)",
          "CREATE TEXT INDEX #Parts FOR (s:#Star) ON (s.name)",
          "CREATE INDEX #Pulls FOR ()-[e:#PULLS]-() ON (e.force)",
          "CREATE CONSTRAINT #Numbers FOR (s:#Star) REQUIRE s.n IS NODE KEY",
          "CREATE CONSTRAINT #Named FOR (s:#Star) REQUIRE s.name IS NOT NULL",
          "CREATE CONSTRAINT #Texts FOR (s:#Star) REQUIRE s.name IS :: STRING",
          "CREATE CONSTRAINT #Seals FOR ()-[e:#PULLS]-() REQUIRE e.seal IS UNIQUE",
          "CREATE FULLTEXT INDEX #Words FOR (s:#Star) ON EACH [s.name]",
          "CREATE VECTOR INDEX #Hues FOR (s:#Star) ON s.hue",
          // Enough for columns, beside a rare label, a rare property and values of another type.
          """
          UNWIND range(0, 99) AS n
          CREATE (:#Star:#Bright {n: n, name: 'star ' + n, size: CASE n % 10 WHEN 0 THEN 'vast' ELSE n / 4.0 END})
          """,
          """
          MATCH (s:#Star) WHERE s.n < 3
          SET s:#Rare, s.at = point({x: s.n, y: -1.5}), s.seenFrom = point({latitude: 59.9, longitude: 10.7, height: s.n}),
              s.raw = $bytes, s.hue = $vector, s.found = date('+10000000-01-01'), s.far = [1, 2, s.n],
              s.flared = datetime('2020-02-29T12:00:00.000000001Z')
          """,
          // More kinds of edge than get a relation at once, so that the rest are shared.
          "MATCH (a:#Star {n: 0}), (b:#Star) CREATE (a)-[:$('#KIND' + b.n) {rank: b.n}]->(b)",
          "MATCH (a:#Star), (b:#Star) WHERE b.n < 6 CREATE (a)-[:#PULLS {force: a.n - b.n}]->(b)",
          // These move their triple to a relation.
          "MATCH (a:#Star), (b:#Star) WHERE b.n > 94 CREATE (a)-[:#PULLS]->(b)",
          "MATCH (s:#Star {n: 50}) DETACH DELETE s",
          "MATCH (s:#Star {n: 1}) CREATE (s)-[:#PULLS {seal: 'ø'}]->(:#Star {n: 100, name: 'in a reused row'})",
          "MATCH (s:#Star {n: 2}) REMOVE s:#Bright, s.size",
          "CREATE (:#Comet {tail: 1, dust: 2})-[:#PASSES]->(:#Cloud)");

  private static final List<String> QUESTIONS =
      List.of(
          """
          MATCH (n) WHERE any(label IN labels(n) WHERE label IN ['#Star', '#Meteor', '#Cloud'])
          UNWIND keys(n) AS key
          RETURN elementId(n), labels(n), key, n[key] ORDER BY id(n), key
          """,
          """
          MATCH (a)-[e]->(b) WHERE type(e) STARTS WITH '#' AND a.n < 3
          RETURN id(e), id(a), type(e), id(b), e.rank, e.force, e.seal ORDER BY id(e)
          """,
          "MATCH (s:#Star) WHERE s.size = 1.25 AND s.name > 'star' RETURN s.n",
          "MATCH (s:#Star) WHERE s.name CONTAINS 'reused' RETURN s.n",
          "MATCH ()-[e:#PULLS]->() WHERE e.force > 96 RETURN count(e)",
          "MATCH (s:#Rare) RETURN count(s)",
          "SHOW INDEXES YIELD name, type, labelsOrTypes, properties WHERE name STARTS WITH '#' RETURN * ORDER BY name",
          "SHOW CONSTRAINTS YIELD name, type, labelsOrTypes, properties WHERE name STARTS WITH '#' RETURN * ORDER BY name",
          "CALL db.index.fulltext.queryNodes('#Words', 'reused') YIELD node RETURN node.n",
          "CALL db.index.vector.queryNodes('#Hues', 5, [1.0, 0.0]) YIELD node RETURN node.n ORDER BY node.n");

  void create(Database db) {
    Map<String, Object> parameters =
        Map.of("bytes", new byte[] {0, -1, 7}, "vector", new float[] {0.5f, -2});
    CHANGES.forEach(change -> db.update(tx -> tx.query(change.replace("#", prefix), parameters)));
    var meteors = Owner.label(prefix + "Meteor");
    db.declare(
        new Alteration.RenameLabel(prefix + "Comet", prefix + "Meteor"),
        new Alteration.RenameProperty(meteors, "tail", "trail"),
        new Alteration.Retype(meteors, "trail", Type.DOUBLE),
        new Alteration.DeleteProperty(meteors, "dust"),
        new Alteration.RenameType(prefix + "PASSES", prefix + "CROSSES"),
        new Alteration.DeleteEdges(prefix + "KIND99"));
  }

  /** Each row that the questions give, as a line. */
  Stream<String> answers(ReadTx tx) {
    return QUESTIONS.stream()
        .flatMap(question -> tx.query(question.replace("#", prefix)).rows().stream())
        .map(Listing::value);
  }
}
