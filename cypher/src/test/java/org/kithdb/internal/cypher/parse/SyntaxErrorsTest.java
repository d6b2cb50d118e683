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
        Line 2, column 3: Expected a relationship, a clause such as MATCH or RETURN, UNION, USING, WHERE, '(', ',' \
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
      MATCH (n:A:B|C) RETURN n => Write & for the colon
      MATCH (n) SET n:A|B => need the labels themselves
      MATCH (a) (b) RETURN a => Put a comma or a relationship between
      MATCH ((a)-->+(b))+ RETURN a => cannot hold another quantifier
      MATCH ((a)){2} RETURN a => at least one relationship
      MATCH (a)-->{3,2}(b) RETURN a => at least its lower bound
      MATCH (a)-[r*2 WHERE r.p]->(b) RETURN a => Use a quantifier
      MATCH SHORTEST 0 (a)-->+(b) RETURN a => at least 1 path
      RETURN 1 :: NUMBER => This is no type
      RETURN 1 :: INT! | FLOAT => after every type of a union
      RETURN 'a' IS NFX NORMALIZED => Expected NFC
      RETURN CASE WHEN > 1 THEN 2 END => needs a value after CASE
      RETURN 1__0 => not a number
      RETURN 1 LIMIT 1 SKIP 1 => in that order
      CYPHER speed=high RETURN 1 => no such query option
      CYPHER runtime=fast RETURN 1 => takes slotted
      FOREACH (a IN b CREATE ()) => '|'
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
      USE movies MATCH (n) RETURN n => USE of another graph
      USE system SHOW DATABASES => USE system
      CALL { USE movies RETURN 1 AS a } RETURN a => USE of another graph
      RETURN 1 AS a UNION USE movies RETURN 1 AS a => USE of another graph
      USE graph.byName('a') RETURN 1 => composite databases
      CREATE LOOKUP INDEX l FOR (n) ON EACH labels(n) => lookup indexes
      CYPHER 25 RETURN 1 => this version of Cypher
      MATCH (a) WHERE (a)-->+(:B) RETURN a => a quantifier in a bare pattern
      MATCH (n) LET a = 1 RETURN a => LET
      RETURN filter(x IN xs WHERE x > 1) => filter()
      RETURN extract(x IN xs | x.a) => extract()
      MATCH (n {a: {a}}) RETURN n => parameters in braces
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
