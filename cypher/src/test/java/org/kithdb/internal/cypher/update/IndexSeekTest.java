package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** Each statement must read few entries of an index, and give what it gives without one. */
class IndexSeekTest extends GraphFixture {
  @BeforeEach
  void fill() {
    run("CREATE INDEX FOR (n:Item) ON (n.v)");
    run("CREATE INDEX FOR (n:Item) ON (n.shelf, n.name)");
    run("CREATE INDEX FOR (n:Item) ON (n.name)");
    run("CREATE INDEX FOR (n:Item) ON (n.rare)");
    run("CREATE INDEX FOR ()-[r:NEXT]-() ON (r.v)");
    for (int label = 0; label < 10; label++) {
      run(
          """
          UNWIND range(%d, 1999, 10) AS i
          CREATE (:L%d:Item {v: i, shelf: i %% 7, name: 'n' + i})-[:NEXT {v: i}]->(:End)"""
              .formatted(label, label));
    }
    run(
        "CREATE (:Item {v: 5.5, rare: 1, name: 'x'}), (:Item {v: 'five', name: 'y'}), (:Item {v: [5], name: 'z'}), (:Item {name: 'none'})");
  }

  @Test
  void conditionsReadOnlyTheirPartOfAnIndex() {
    for (String condition :
        List.of(
            "n.v = 5",
            "n.v = 5.0",
            "n.v = [5]",
            "n.v IN [5, 5.0, 6, null, 'five']",
            "n.v > 4 AND n.v <= 6",
            "1997 < n.v",
            "n.v >= 'f'",
            "n.name STARTS WITH 'n199'",
            "n.rare IS NOT NULL",
            "n.shelf = 5 AND n.name = 'n5'",
            "n.shelf IN [1, 2] AND n.name STARTS WITH 'n19'")) {
      readsFew("MATCH (n:Item) WHERE " + condition + " RETURN n.name ORDER BY n.name");
    }
  }

  @Test
  void relationshipsAreFoundThroughTheirIndex() {
    readsFew("MATCH (a)-[r:NEXT {v: 77}]->() RETURN a.name");
    readsFew("MATCH (a)-[r:NEXT]-() WHERE r.v > 1995 RETURN a.name, r.v ORDER BY r.v, a.name");
    readsFew("MATCH ()-[r:NEXT]->() WHERE r.v > 0 RETURN r.v ORDER BY r.v DESC LIMIT 3");
  }

  @Test
  void aTopReadsAnIndexInOrderAndStops() {
    readsFew("MATCH (n:Item) RETURN n.name ORDER BY n.v LIMIT 4");
    readsFew("MATCH (n:Item) RETURN n.name ORDER BY n.v DESC SKIP 1 LIMIT 4");
    readsFew("MATCH (n:Item) RETURN n.rare ORDER BY n.name DESC LIMIT 4");
    readsFew("MATCH (n:Item {shelf: 3}) RETURN n.name ORDER BY n.name LIMIT 4");
    assertThat(rows("MATCH (n:Item) RETURN n.name ORDER BY n.v DESC LIMIT 2"))
        .isEqualTo("[[none], [n1999]]");
    assertThat(rows("MATCH (n:Item) RETURN n.rare ORDER BY n.rare LIMIT 2"))
        .isEqualTo("[[1], [null]]");
  }

  @Test
  void aKeyFindsItsLabelInEveryTable() {
    db.declare(Nodes.of("Movie").key("id", Type.LONG));
    run("MATCH (n:L1) SET n.id = n.v SET n:Movie");
    readsFew("MATCH (n:Movie {id: 11}) RETURN n.name");
  }

  private void readsFew(String query) {
    QueryResult profile = run("PROFILE " + query);
    QueryOptions asWritten = QueryOptions.defaults().withOptimizer(false);
    assertThat(profile.rows())
        .as(query)
        .isNotEmpty()
        .isEqualTo(
            db.read(tx -> Cypher.standard().prepare(query).run(tx, Map.of(), asWritten)).rows());
    PlanStep first = profile.plan().getFirst();
    assertThat(first.rows()).as(query + profile.plan()).isLessThan(70);
  }
}
