Feature: Label expressions, and labels, types and keys that a statement computes

  Background:
    Given having executed:
      """
      CREATE (a:Cat:Pet {n: 1}), (b:Dog:Pet {n: 2}), (c:Fox {n: 3}), (d {n: 4}),
             (a)-[:FEARS {w: 1}]->(b), (b)-[:CHASES {w: 2}]->(c), (c)-[:CHASES {w: 3}]->(a), (d)-[:FEEDS {w: 4}]->(a)
      """

  Scenario: Negation binds tighter than conjunction, and that than disjunction
    When executing query:
      """
      MATCH (x:Pet&!Cat|Fox) RETURN x.n AS n
      """
    Then the result should be, in any order:
      | n |
      | 2 |
      | 3 |

  Scenario: The wildcard is any label
    When executing query:
      """
      MATCH (x) RETURN x.n AS n, x:% AS some, x:!(Cat|Dog) AS wild, x IS Pet AS pet
      """
    Then the result should be, in any order:
      | n | some  | wild  | pet   |
      | 1 | true  | false | true  |
      | 2 | true  | false | true  |
      | 3 | true  | true  | false |
      | 4 | false | true  | false |

  Scenario: A test of null is null
    When executing query:
      """
      OPTIONAL MATCH (x:None) RETURN x:A|B AS a, x:% AS b, x:!A AS c
      """
    Then the result should be, in any order:
      | a    | b    | c    |
      | null | null | null |

  Scenario: A type expression tests the one type
    When executing query:
      """
      MATCH (x IS Pet|Fox)-[r IS !FEARS&%]->() RETURN x.n AS n, r:CHASES|FEEDS AS t
      """
    Then the result should be, in any order:
      | n | t    |
      | 2 | true |
      | 3 | true |

  Scenario: The last pipe of a comprehension leads to its body
    When executing query:
      """
      MATCH (x) WITH x ORDER BY x.n WITH collect(x) AS xs
      RETURN [x IN xs WHERE x:Cat|Fox | x.n] AS a, [x IN xs | x:Cat|Fox] AS b, size([x IN xs WHERE x:Pet | x]) AS c
      """
    Then the result should be, in any order:
      | a      | b                          | c |
      | [1, 3] | [true, false, true, false] | 2 |

  Scenario: WHERE inside a pattern reads any variable of the clause
    When executing query:
      """
      MATCH (x WHERE x.n < y.n)-[r WHERE r.w > 1]->(y) RETURN x.n AS n
      """
    Then the result should be, in any order:
      | n |
      | 2 |

  Scenario: A bare pattern takes expressions and WHERE
    When executing query:
      """
      MATCH (x) WHERE (x:Pet|Fox)-[:!FEARS]->(:% WHERE x.n > 2) RETURN x.n AS n, [(x)--(y:Cat|Dog WHERE y.n > 1) | y.n] AS ys
      """
    Then the result should be, in any order:
      | n | ys  |
      | 3 | [2] |

  Scenario: A dynamic label is a string or a list
    When executing query:
      """
      UNWIND ['Pet', ['Pet', 'Dog'], [], 'None'] AS l
      RETURN l, COUNT { (:$(l)) } AS every, COUNT { (:$any(l)) } AS some
      """
    Then the result should be, in any order:
      | l              | every | some |
      | 'Pet'          | 2     | 2    |
      | ['Pet', 'Dog'] | 1     | 2    |
      | []             | 4     | 0    |
      | 'None'         | 0     | 0    |

  Scenario: A dynamic type holds for each relationship of a chain
    When executing query:
      """
      WITH ['FEARS', 'FEEDS'] AS ts MATCH ({n: 4})-[:$any(ts)*]->(y) RETURN y.n AS n
      """
    Then the result should be, in any order:
      | n |
      | 1 |
      | 2 |

  Scenario: CREATE computes labels and types
    When executing query:
      """
      WITH ['A', 'B'] AS ls CREATE (x:C:$(ls))-[r:$(ls[0] + 'X')]->(y:D&E)
      RETURN x:A:B:C AS x, type(r) AS t, y:D:E AS y
      """
    Then the result should be, in any order:
      | x    | t    | y    |
      | true | 'AX' | true |

  Scenario: MERGE finds what an earlier row made
    When executing query:
      """
      UNWIND ['A', 'B', 'A', 'Cat'] AS l MERGE (x:$(l)) MERGE (x)-[r:$(l)]->(x)
      RETURN count(DISTINCT x) AS nodes, count(DISTINCT r) AS edges, sum(x.n) AS old
      """
    Then the result should be, in any order:
      | nodes | edges | old |
      | 3     | 3     | 1   |

  Scenario: SET and REMOVE compute labels and keys
    When executing query:
      """
      MATCH (x:Cat) WITH x, 'n' AS k SET x:$(['A', 'B']), x[k + 2] = x[k] + 1 REMOVE x:$(['Cat', 'A']):Pet, x[k] RETURN x
      """
    Then the result should be, in any order:
      | x            |
      | (:B {n2: 2}) |

  Scenario: A null label is refused, and nothing is written
    When executing query:
      """
      UNWIND ['A', null] AS l CREATE (:$(l))
      """
    Then a TypeError should be raised at runtime: InvalidArgumentType

  Scenario: A key must be a string
    When executing query:
      """
      UNWIND ['a', 1] AS k MATCH (x:Cat) SET x[k] = 1
      """
    Then a TypeError should be raised at runtime: InvalidArgumentType

  Scenario: A new relationship needs one type
    When executing query:
      """
      WITH ['FEARS', 'B'] AS ts MATCH (x:Cat) MERGE (x)-[:$(ts)]->()
      """
    Then a SemanticError should be raised at runtime: NoSingleRelationshipType

  Scenario: A choice of labels cannot be created
    When executing query:
      """
      CREATE (:A|B)
      """
    Then a SyntaxError should be raised at compile time: UnexpectedSyntax

  Scenario: MERGE takes no WHERE
    When executing query:
      """
      MERGE (x:A WHERE x.n = 1)
      """
    Then a SyntaxError should be raised at compile time: UnexpectedSyntax
