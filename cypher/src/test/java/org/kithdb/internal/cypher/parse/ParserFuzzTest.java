package org.kithdb.internal.cypher.parse;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.query.QueryException;

/** Replays its seeds, or fuzzes if {@code JAZZER_FUZZ=1} is in the environment. */
class ParserFuzzTest {
  @ValueSource(
      strings = {
        "MATCH p = shortestPath((a:A {k: $v})<-[r:R|S*1..3]-(b)) WHERE NOT (a)-->(b) RETURN DISTINCT *, a.b AS `c` ORDER BY c DESC SKIP 1 LIMIT 0x1F;",
        "WITH [x IN [1, .5e3, '\\u00e9😀'] WHERE 1 < x <= 2 | x[0..1]] AS l, n {.*, .a, b: [(a)--(b) | b]} UNWIND l AS y RETURN CASE y WHEN null THEN -1 END",
        "PROFILE MERGE (a) ON CREATE SET a += {b: 1}, a:L FOREACH (x IN y | REMOVE x.a DETACH DELETE x) /* c */",
        "CALL { RETURN count(*) UNION ALL CALL a.b(1) YIELD c AS d } RETURN EXISTS { (a) } OR any(x IN y WHERE x STARTS WITH \"a\"), reduce(s = 0, x IN y | s ^ x)",
        "CREATE CONSTRAINT c IF NOT EXISTS FOR (n:L) REQUIRE n.p IS UNIQUE",
        "CYPHER 5 runtime=slotted USE neo4j MATCH p = SHORTEST 2 GROUPS (q = (a IS A|!(B&%) WHERE a.b) ((x)-[r:$any($t)]->(y) WHERE x <> y){1,3} ()--+(b) WHERE b.c) USING SCAN a:A ORDER BY a OFFSET 1_0 FINISH",
        "OPTIONAL CALL (a, b) { INSERT (n:$(a)) SET n[b] = trim(BOTH 'x' FROM a || b) } RETURN COLLECT { RETURN [x IN a WHERE x:A|B | x :: LIST<INT!> | ZONED TIME] }, CASE a WHEN > 1, IS NFC NORMALIZED THEN NaN END",
        "DROP INDEX ON :L(p, q); RETRUN 'a"
      })
  @FuzzTest(maxDuration = "40s")
  void anyTextIsParsedOrRefusedAtAPlace(String text) {
    if (text == null) {
      return;
    }
    int statements = Script.split(text).size();
    try {
      Parsed parsed = Parser.parse(text);
      assertThat(parsed.query().branches()).isNotEmpty();
      assertThat(statements).isOne();
    } catch (QueryException e) {
      assertThat(e.line()).isPositive();
    } catch (LimitException _) {
      // Also a refusal.
    }
  }
}
