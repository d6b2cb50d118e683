Feature: Queries that other databases have answered wrongly

  Background:
    Given an empty graph
    And having executed:
      """
      CREATE (a:P {id: 1, age: 30}), (b:P {id: 2, age: 40}), (c:P {id: 3}), (:P {id: 4, age: 30}),
             (a)-[:K]->(b), (c)-[:K]->(b), (a)-[:L]->(a)
      """

  # https://github.com/FalkorDB/FalkorDB/issues/1944
  Scenario: One relationship fills one place in a pattern
    When executing query:
      """
      MATCH (:P {id: 1})-[:K]-()-[:K]-(y) RETURN y.id ORDER BY y.id
      """
    Then the result should be, in order:
      | y.id |
      | 3    |
    And no side effects

  Scenario: Another clause may use the relationship again
    When executing query:
      """
      MATCH (:P {id: 1})-[:K]-(m) MATCH (m)-[:K]-(y) RETURN y.id ORDER BY y.id
      """
    Then the result should be, in order:
      | y.id |
      | 1    |
      | 3    |
    And no side effects

  # https://github.com/ArcadeData/arcadedb/issues/5094
  Scenario: A lone count includes the rows that an optional match missed
    When executing query:
      """
      MATCH (x:P) OPTIONAL MATCH (x)-[:K]->(y) RETURN count(*)
      """
    Then the result should be, in order:
      | count(*) |
      | 4        |
    And no side effects

  Scenario: A count of the optional node leaves those rows out
    When executing query:
      """
      MATCH (x:P) OPTIONAL MATCH (x)-[:K]->(y) RETURN count(*), count(y)
      """
    Then the result should be, in order:
      | count(*) | count(y) |
      | 4        | 2        |
    And no side effects

  # https://github.com/neo4j/neo4j/issues/13550
  Scenario: A negated any() over an empty list keeps nodes that lack the property
    When executing query:
      """
      MATCH (z:P) WHERE z.id > 9 WITH collect(z.age) AS banned
      MATCH (x:P) WHERE NOT any(v IN banned WHERE x.age = v)
      RETURN x.id ORDER BY x.id
      """
    Then the result should be, in order:
      | x.id |
      | 1    |
      | 2    |
      | 3    |
      | 4    |
    And no side effects

  Scenario: It keeps them when the property has an index
    And having executed:
      """
      CREATE INDEX FOR (p:P) ON (p.age)
      """
    When executing query:
      """
      MATCH (z:P) WHERE z.id > 9 WITH collect(z.age) AS banned
      MATCH (x:P) WHERE NOT any(v IN banned WHERE x.age = v)
      RETURN x.id ORDER BY x.id
      """
    Then the result should be, in order:
      | x.id |
      | 1    |
      | 2    |
      | 3    |
      | 4    |
    And no side effects

  # https://github.com/memgraph/memgraph/issues/619
  Scenario: Grouping no rows gives no row
    When executing query:
      """
      MATCH (x:P) WHERE x.id > 9 RETURN x.age, max(x.id)
      """
    Then the result should be, in order:
      | x.age | max(x.id) |
    And no side effects

  # https://github.com/FalkorDB/FalkorDB/issues/1794
  Scenario: Aggregating no rows without a group gives one row
    When executing query:
      """
      MATCH (x:P) WITH x WHERE x.id > 9 RETURN count(*), collect(x.id), max(x.age)
      """
    Then the result should be, in order:
      | count(*) | collect(x.id) | max(x.age) |
      | 0        | []            | null       |
    And no side effects
