package org.kithdb.internal.cypher.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.query.QueryException;

class SyntaxErrorsTest {
  private static QueryException refusal(String text) {
    return catchThrowableOfType(QueryException.class, () -> Parser.parse(text));
  }

  @Test
  void errorShowsItsPlaceWhatWasExpectedAndTheNearKeyword() {
    assertThat(refusal("MATCH (n)\n  RETRUN n"))
        .hasMessage(
            """
        Line 2, column 3: Expected a relationship, a clause such as MATCH or RETURN, UNION, WHERE, ',' \
        or the end of the statement, but found 'RETRUN'. Did you mean RETURN?
            RETRUN n
            ^""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      ~~ => but found the end of the statement
      MACTH (n) RETURN n => Did you mean MATCH?
      MATCH (n) WHERE n.a = 1 RETRUN n => Did you mean RETURN?
      MATCH (n) RETURN n ODER BY n => Did you mean ORDER?
      MATCH (n) RETURN n ORDER n => Expected BY, but found 'n'
      MATCH (n RETURN n => ')'
      MATCH (n) WHERE RETURN n => Expected an expression, but found 'RETURN'
      MATCH (a)->(b) RETURN a => Expected '[' or '-', but found '>'
      RETURN 1 +  match => put it in backticks
      RETURN 1 != 2 => Write <>
      RETURN 'a => string is never closed
      RETURN 1 /* a => comment is never closed
      RETURN 017 => 0o32
      RETURN 1; RETURN 2 => one at a time
      RETURN sum(*) => Only count
      RETURN a[] => Expected an index or a range
      MATCH (n) REMOVE n => use DELETE
      MATCH (n) SET n.a += 1 => Expected the variable
      CREATE INDEX FOR (n:L) ON (m.p) => m is not defined
      CREATE INDEX FOR (n:L) ON (n.p, n.p) => different properties
      CREATE CONSTRAINT FOR ()-[r:R]-() REQUIRE r.p IS NODE KEY => Write RELATIONSHIP
      CREATE CONSTRAINT FOR (n:L) REQUIRE n.p IS :: MAP => no type of a property
      CREATE CONSTRAINT FOR (n:L) REQUIRE (n.p, n.q) IS :: DATE => that of one property
      MATCH (n) RETURN n.a next => but found 'next'
      """)
  void mistakesAreExplained(String text, String words) {
    QueryException error = refusal(text);
    assertThat(error).hasMessageContaining(words);
    assertThat(error.kind()).isEqualTo(QueryException.Kind.SYNTAX);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      USE movies MATCH (n) RETURN n => USE
      CYPHER runtime=slotted RETURN 1 => query options
      MATCH (n:A) USING INDEX n:A(p) RETURN n => planner hints
      MATCH (n) CALL (n) { RETURN 1 AS a } RETURN a => CALL (...)
      OPTIONAL CALL { RETURN 1 AS a } RETURN a => OPTIONAL CALL
      RETURN COLLECT { MATCH (n) RETURN n } => COLLECT { }
      MATCH (a)-[:R]->{1,3}(b) RETURN b => quantified path
      MATCH (a)-[:R]->+(b) RETURN b => quantified path
      MATCH (a) ((x)-[:R]->(y)){1,3} (b) RETURN b => quantified path
      MATCH ((x)-[:R]->(y))+ RETURN y => quantified path
      MATCH p = SHORTEST 1 (a)--(b) RETURN p => path selectors
      MATCH ALL SHORTEST (a)--(b) RETURN a => path selectors
      MATCH (n:A|B) RETURN n => label expressions
      MATCH (n:A&B) RETURN n => label expressions
      MATCH ()-[:!R]->() RETURN 1 => label expressions
      MATCH (n) WHERE n:A|B RETURN n => label expressions
      MATCH (n) WHERE (n)-->(:A|B) RETURN n => label expressions
      MATCH (n:$($label)) RETURN n => dynamic labels
      MATCH (n:A WHERE n.p = 1) RETURN n => WHERE inside
      MATCH ()-[r:R WHERE r.p = 1]-() RETURN r => WHERE inside
      MATCH (n) SET n[$key] = 1 => dynamic property keys
      RETURN filter(x IN xs WHERE x > 1) => filter()
      RETURN extract(x IN xs | x.a) => extract()
      RETURN 1 IS :: INTEGER => type or normalization predicates
      RETURN 'a' || 'b' => the operator ||
      RETURN CASE 1 WHEN 1, 2 THEN 3 END => after WHEN
      RETURN CASE 1 WHEN > 0 THEN 3 END => after WHEN
      RETURN CASE 1 WHEN IS NULL THEN 3 END => after WHEN
      RETURN trim(BOTH 'x' FROM 'xa') => trim(... FROM
      RETURN trim('x' FROM 'xa') => trim(... FROM
      MATCH (n IS A) RETURN n => IS before a label
      MATCH (n) ORDER BY n.a RETURN n => a clause of its own
      UNWIND [1] AS a LIMIT 1 RETURN a => a clause of its own
      MATCH (n {a: {a}}) RETURN n => parameters in braces
      MATCH (n) RETURN n OFFSET 1 => OFFSET
      MATCH (n) FINISH => FINISH
      MATCH (n) CREATE UNIQUE (n)-[:R]->() => CREATE UNIQUE
      CREATE CONSTRAINT ON (n:L) ASSERT exists(n.a) => exists() in a constraint
      SHOW SERVERS      => this SHOW command
      CREATE DATABASE movies => administration
      CREATE USER ada SET PASSWORD 'x' => administration
      GRANT ROLE reader TO ada => administration
      """)
  void featuresThatKithLacksAreRefusedByName(String text, String name) {
    QueryException error = refusal(text);
    assertThat(error.getMessage().lines().findFirst().orElseThrow())
        .contains("Kith does not support", name);
    assertThat(error.kind()).isEqualTo(QueryException.Kind.UNSUPPORTED);
  }
}
