Feature: Quantified patterns and selectors

  Background:
    Given having executed:
      """
      CREATE (a:Stop {n: 1}), (b:Stop:Hub {n: 2}), (c:Stop {n: 3}), (d:Stop:Hub {n: 4}), (e:Depot {n: 5}),
             (a)-[:LINE {km: 4}]->(b), (b)-[:LINE {km: 6}]->(d), (a)-[:LINE {km: 1}]->(c), (c)-[:LINE {km: 2}]->(d),
             (b)-[:LINE {km: 9}]->(c), (d)-[:SPUR {km: 3}]->(e), (d)-[:LINE {km: 7}]->(a)
      """

  Scenario: A quantified relationship tests each of its relationships
    When executing query:
      """
      MATCH ({n: 1})-[r:LINE WHERE r.km < 7]->{2,}(y) RETURN y.n AS n, [e IN r | e.km] AS kms
      """
    Then the result should be, in any order:
      | n | kms    |
      | 4 | [4, 6] |
      | 4 | [1, 2] |

  Scenario: Each variable of a quantified pattern becomes a list
    When executing query:
      """
      MATCH ({n: 1}) ((x)-[r]->(y:Hub)-->(z)){1,2} (:Depot)
      RETURN [v IN x | v.n] AS xs, [e IN r | e.km] AS kms, [v IN z | v.n] AS zs
      """
    Then the result should be, in any order:
      | xs     | kms    | zs     |
      | [1, 3] | [4, 2] | [3, 5] |

  Scenario: No iterations join the nodes on either side
    When executing query:
      """
      MATCH (a {n: 5}) ((x)-->(y))* (b) RETURN b.n AS n, x, y
      """
    Then the result should be, in any order:
      | n | x  | y  |
      | 5 | [] | [] |

  Scenario: A condition sees one iteration, in the direction of the pattern
    When executing query:
      """
      MATCH p = (:Depot) ((x)--(y) WHERE y.n < x.n){3} () RETURN [x IN nodes(p) | x.n] AS ns
      """
    Then the result should be, in any order:
      | ns           |
      | [5, 4, 2, 1] |
      | [5, 4, 3, 1] |
      | [5, 4, 3, 2] |

  Scenario: A quantified pattern may read a node beside it
    When executing query:
      """
      MATCH (a:Hub) ((x)-->(y) WHERE y.n > a.n)+ (b) RETURN DISTINCT a.n AS a, b.n AS b
      """
    Then the result should be, in any order:
      | a | b |
      | 2 | 3 |
      | 2 | 4 |
      | 2 | 5 |
      | 4 | 5 |

  Scenario: It shares no relationship with the rest of its MATCH
    When executing query:
      """
      MATCH (:Depot)-[s]-(d) (()--()--()){1} (b) WHERE b.n <> 1 RETURN b.n AS n, count(*) AS c
      """
    Then the result should be, in any order:
      | n | c |
      | 2 | 2 |
      | 3 | 2 |

  Scenario: SHORTEST keeps so many paths for each pair of ends
    When executing query:
      """
      MATCH p = SHORTEST 3 ({n: 1})-->+(:Depot) RETURN [x IN nodes(p) | x.n] AS ns
      """
    Then the result should be, in any order:
      | ns              |
      | [1, 2, 4, 5]    |
      | [1, 3, 4, 5]    |
      | [1, 2, 3, 4, 5] |

  Scenario: GROUPS counts lengths
    When executing query:
      """
      MATCH p = SHORTEST 2 GROUPS ({n: 1})-[:LINE]->+({n: 4}) RETURN [x IN nodes(p) | x.n] AS ns
      """
    Then the result should be, in any order:
      | ns           |
      | [1, 2, 4]    |
      | [1, 3, 4]    |
      | [1, 2, 3, 4] |

  Scenario: A selector finds cycles, which repeat no relationship
    When executing query:
      """
      MATCH p = ANY SHORTEST (a)--+(a) RETURN a.n AS n, length(p) AS hops
      """
    Then the result should be, in any order:
      | n | hops |
      | 1 | 3    |
      | 2 | 3    |
      | 3 | 3    |
      | 4 | 3    |

  Scenario: WHERE after the pattern drops paths that were selected
    When executing query:
      """
      MATCH p = ALL SHORTEST ({n: 1})-->+(:Depot) WHERE length(p) > 3 RETURN p
      """
    Then the result should be, in any order:
      | p |

  Scenario: WHERE inside its parentheses decides what is selected
    When executing query:
      """
      MATCH ALL SHORTEST (p = ({n: 1})-->+(:Depot) WHERE length(p) > 3) RETURN [x IN nodes(p) | x.n] AS ns
      """
    Then the result should be, in any order:
      | ns              |
      | [1, 2, 3, 4, 5] |

  Scenario: A selected path binds the variables in its middle
    When executing query:
      """
      MATCH ALL SHORTEST ({n: 1})-[f]->(m:Hub) ((x)-[:LINE]->())+ (k)-[:SPUR]->() RETURN f.km AS km, m.n AS m, [v IN x | v.n] AS xs, k.n AS k
      """
    Then the result should be, in any order:
      | km | m | xs  | k |
      | 4  | 2 | [2] | 4 |

  Scenario: One path that matches in two ways counts twice
    When executing query:
      """
      MATCH ALL SHORTEST ({n: 2})-->*(m:Hub)-->*(:Depot) RETURN m.n AS m
      """
    Then the result should be, in any order:
      | m |
      | 2 |
      | 4 |

  Scenario: OPTIONAL MATCH takes in a selector and its WHERE
    When executing query:
      """
      MATCH (a:Hub) OPTIONAL MATCH p = ANY SHORTEST (a)-->+(b:Depot) WHERE length(p) = 1 RETURN a.n AS a, b.n AS b, length(p) AS hops
      """
    Then the result should be, in any order:
      | a | b    | hops |
      | 2 | null | null |
      | 4 | 5    | 1    |

  Scenario: A statement that writes can select
    When executing query:
      """
      MATCH p = SHORTEST 2 (a {n: 3})-->+(b:Depot) CREATE (a)-[r:WAY {hops: length(p)}]->(b) RETURN r.hops AS hops
      """
    Then the result should be, in any order:
      | hops |
      | 2    |
      | 5    |

  Scenario: A group is no node
    When executing query:
      """
      MATCH ((x)-->(y))+ MATCH (x) RETURN x
      """
    Then a SyntaxError should be raised at compile time: VariableTypeConflict

  Scenario: A quantified pattern cannot use an earlier variable as its own
    When executing query:
      """
      MATCH (x) MATCH ((x)-->(y))+ RETURN x
      """
    Then a SyntaxError should be raised at compile time: VariableAlreadyBound

  Scenario: A selector stands alone
    When executing query:
      """
      MATCH ANY (a)-->+(b), (b)-->(c) RETURN c
      """
    Then a SyntaxError should be raised at compile time: InvalidShortestPath

  Scenario: A quantified pattern cannot be created
    When executing query:
      """
      CREATE (a)-[:R]->{2}(b)
      """
    Then a SyntaxError should be raised at compile time: CreatingVarLength
