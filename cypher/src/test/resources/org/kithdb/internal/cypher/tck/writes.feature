Feature: What a write reads, and what it leaves for later clauses

  Scenario: Neighbouring items of SET swap two properties
    Given having executed:
      """
      CREATE (:Box {top: 1, bottom: 2})-[:ON {x: 3, y: 4}]->()
      """
    When executing query:
      """
      MATCH (b:Box)-[r]->() SET b.top = b.bottom, b.bottom = b.top, r.x = r.y, r.y = r.x
      RETURN b.top, b.bottom, r.x, r.y
      """
    Then the result should be, in order:
      | b.top | b.bottom | r.x | r.y |
      | 2     | 1        | 4   | 3   |

  Scenario: The actions of MERGE read before they write, each on its own
    When executing query:
      """
      MERGE (n:N) ON CREATE SET n.a = 1, n.b = n.a ON CREATE SET n.c = n.a RETURN n.b, n.c
      """
    Then the result should be, in order:
      | n.b  | n.c |
      | null | 1   |

  Scenario: The last of two values for one key stays
    Given having executed:
      """
      CREATE (:N {v: 1})
      """
    When executing query:
      """
      MATCH (n:N) SET n.v = n.v + 1, n.v = n.v + 10 RETURN n.v
      """
    Then the result should be, in order:
      | n.v |
      | 11  |

  Scenario: An item sees what was written before an item on another variable
    Given having executed:
      """
      CREATE (:A {v: 1}), (:B)
      """
    When executing query:
      """
      MATCH (a:A), (b:B) SET a.v = 5, b.v = a.v, a.w = a.v RETURN b.v, a.w
      """
    Then the result should be, in order:
      | b.v | a.w |
      | 5   | 5   |

  Scenario: A subquery in SET sees the earlier items of every row
    Given having executed:
      """
      CREATE (:A), (:A)
      """
    When executing query:
      """
      MATCH (a:A) SET a:Seen, a.seen = COUNT { (:Seen) } RETURN a.seen
      """
    Then the result should be, in order:
      | a.seen |
      | 2      |
      | 2      |

  Scenario: CREATE does not see its own nodes
    When executing query:
      """
      UNWIND [1, 2] AS i CREATE (a:N {n: COUNT { (:N) }}), (b:N {n: COUNT { (:N) }}) RETURN a.n, b.n
      """
    Then the result should be, in order:
      | a.n | b.n |
      | 0   | 0   |
      | 0   | 0   |

  Scenario: CREATE does not see its own relationships
    Given having executed:
      """
      CREATE (:Hub)
      """
    When executing query:
      """
      MATCH (h:Hub) UNWIND [1, 2] AS i CREATE (h)-[r:R {n: size([(h)-->(x) | x])}]->() RETURN r.n
      """
    Then the result should be, in order:
      | r.n |
      | 0   |
      | 0   |

  Scenario: Each turn of FOREACH sees the turns before it
    Given having executed:
      """
      FOREACH (i IN [1, 2] | CREATE (:N {n: COUNT { (:N) }}))
      """
    When executing query:
      """
      MATCH (n:N) RETURN n.n ORDER BY n.n
      """
    Then the result should be, in order:
      | n.n |
      | 0   |
      | 1   |

  Scenario: MERGE refuses NaN on a node
    When executing query:
      """
      MERGE (:N {v: 0.0 / 0.0})
      """
    Then a SemanticError should be raised at runtime: MergeReadOwnWrites

  Scenario: MERGE refuses NaN on a relationship
    When executing query:
      """
      MERGE (:N)-[:R {v: 0.0 / 0.0}]->(:N)
      """
    Then a SemanticError should be raised at runtime: MergeReadOwnWrites

  Scenario: A later clause finds a deleted node's relationships
    Given having executed:
      """
      CREATE (:A)-[:R]->(:B {id: 1})
      """
    And having executed:
      """
      MATCH (b:B) DELETE b WITH count(*) AS done MATCH ()-[r]->() DELETE r
      """
    When executing query:
      """
      MATCH (n) RETURN labels(n) AS left
      """
    Then the result should be, in order:
      | left  |
      | ['A'] |

  Scenario: A later clause detaches a deleted node's neighbour
    Given having executed:
      """
      CREATE (:A)-[:R]->(:B {id: 1})
      """
    And having executed:
      """
      MATCH (b:B) DELETE b WITH count(*) AS done MATCH (a:A) DETACH DELETE a
      """
    When executing query:
      """
      MATCH (n) RETURN count(*)
      """
    Then the result should be, in order:
      | count(*) |
      | 0        |

  Scenario: A deleted node is not found while its relationships remain
    Given having executed:
      """
      CREATE (:A)-[:R]->(:B {id: 1})
      """
    When executing query:
      """
      MATCH (b:B) DELETE b
      WITH count(*) AS done
      WITH COUNT { (n) } AS nodes, COUNT { ()-->(:B) } AS labelled, COUNT { ()-->({id: 1}) } AS keyed
      MATCH ()-[r]->() DELETE r
      RETURN nodes, labelled, keyed
      """
    Then the result should be, in order:
      | nodes | labelled | keyed |
      | 1     | 0        | 0     |

  Scenario: A deleted node's unique value is free at once
    Given having executed:
      """
      CREATE CONSTRAINT FOR (b:B) REQUIRE b.id IS UNIQUE
      """
    And having executed:
      """
      CREATE (:A)-[:R]->(:B {id: 1})
      """
    And having executed:
      """
      MATCH ()-[r]->(b:B) DELETE b CREATE (:B {id: 1, fresh: true}) DELETE r
      """
    When executing query:
      """
      MATCH (b:B) RETURN b.fresh
      """
    Then the result should be, in order:
      | b.fresh |
      | true    |

  Scenario: A relationship that no clause deletes still fails the statement
    Given having executed:
      """
      CREATE (:A)-[:R]->(:B {id: 1})
      """
    When executing query:
      """
      MATCH (b:B) DELETE b WITH count(*) AS done MATCH ()-[r:OTHER]->() DELETE r
      """
    Then a ConstraintVerificationFailed should be raised at runtime: DeleteConnectedNode
