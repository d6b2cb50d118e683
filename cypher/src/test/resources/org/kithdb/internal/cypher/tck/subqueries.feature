Feature: Subqueries with a scope, and the clauses around them

  Background:
    Given having executed:
      """
      CREATE (a:Cat:Pet {n: 1}), (b:Dog:Pet {n: 2}), (c:Fox {n: 3}), (d {n: 4}),
             (a)-[:FEARS {w: 1}]->(b), (b)-[:CHASES {w: 2}]->(c), (c)-[:CHASES {w: 3}]->(a), (d)-[:FEEDS {w: 4}]->(a)
      """

  Scenario: An imported variable outlives WITH and aggregation
    When executing query:
      """
      MATCH (x:Pet) CALL (x) { MATCH (x)<--(y) WITH count(y) AS c RETURN c + 10 * x.n AS v } RETURN v
      """
    Then the result should be, in any order:
      | v  |
      | 12 |
      | 21 |

  Scenario: A star imports every variable into every branch
    When executing query:
      """
      WITH 1 AS a, 2 AS b CALL (*) { RETURN a AS v UNION DISTINCT RETURN b AS v UNION RETURN 1 AS v } RETURN v
      """
    Then the result should be, in any order:
      | v |
      | 1 |
      | 2 |

  Scenario: Empty parentheses import nothing
    When executing query:
      """
      WITH 1 AS a CALL () { WITH a RETURN a AS v } RETURN v
      """
    Then a SyntaxError should be raised at compile time: UndefinedVariable

  Scenario: A subquery that only writes keeps its rows
    When executing query:
      """
      MATCH (x:Pet) CALL (x) { UNWIND [1, 2] AS i SET x.n = x.n + i } RETURN x.n AS n
      """
    Then the result should be, in any order:
      | n |
      | 4 |
      | 5 |

  Scenario: OPTIONAL CALL keeps a row that finds nothing
    When executing query:
      """
      MATCH (x:Pet) OPTIONAL CALL (x) { MATCH (x)-[:CHASES]->(y) RETURN y } RETURN x.n AS n, y.n AS m, COUNT { (y)--() } AS c
      """
    Then the result should be, in any order:
      | n | m    | c |
      | 1 | null | 0 |
      | 2 | 3    | 2 |

  Scenario: OPTIONAL CALL takes in a procedure's WHERE
    When executing query:
      """
      UNWIND ['Fox', 'Owl'] AS l OPTIONAL CALL db.labels() YIELD label WHERE label = l RETURN l, label
      """
    Then the result should be, in any order:
      | l     | label |
      | 'Fox' | 'Fox' |
      | 'Owl' | null  |

  Scenario: COLLECT keeps order and nulls
    When executing query:
      """
      MATCH (x:Cat) RETURN COLLECT { MATCH (x)--(y) RETURN nullIf(y.n, 3) ORDER BY y.n DESC } AS ns
      """
    Then the result should be, in any order:
      | ns           |
      | [4, null, 2] |

  Scenario: COLLECT needs one column
    When executing query:
      """
      RETURN COLLECT { RETURN 1 AS a, 2 AS b }
      """
    Then a SyntaxError should be raised at compile time: InvalidClauseComposition

  Scenario: Paging stands alone, in any order
    When executing query:
      """
      MATCH (x) ORDER BY x.n DESC LIMIT 3 OFFSET 1 WITH x WHERE x.n > 0 ORDER BY x.n RETURN collect(x.n) AS ns
      """
    Then the result should be, in any order:
      | ns     |
      | [2, 3] |

  Scenario: FINISH returns nothing
    When executing query:
      """
      MATCH (x:Pet) INSERT (x)-[:HAS]->(y:Bowl&Red) WITH y MATCH (y)-[r]-() NODETACH DELETE r FINISH
      """
    Then the result should be empty

  Scenario: FINISH comes last
    When executing query:
      """
      FINISH RETURN 1
      """
    Then a SyntaxError should be raised at compile time: InvalidClauseComposition

  Scenario: Options, USE and hints change no result
    When executing query:
      """
      CYPHER 5 runtime=slotted USE neo4j
      MATCH (x:Cat)-[r:FEARS]->(y:Dog) USING SCAN x:Cat USING INDEX y:Dog(n) USING JOIN ON y WHERE y.n = 2 RETURN r.w AS w
      """
    Then the result should be, in any order:
      | w |
      | 1 |

  Scenario: A hint must speak of its pattern
    When executing query:
      """
      MATCH (x:Cat) USING INDEX x:Dog(n) RETURN x
      """
    Then a SyntaxError should be raised at compile time: InvalidHint
