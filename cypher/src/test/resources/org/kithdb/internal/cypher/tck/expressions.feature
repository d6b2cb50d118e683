Feature: Types, the extended CASE, and further literals and functions

  Scenario: Null has every type but those that exclude it
    When executing query:
      """
      UNWIND [1, 'a', null] AS v RETURN v, v IS :: INT AS a, v :: INTEGER! AS b, v IS NOT TYPED STRING | FLOAT AS c
      """
    Then the result should be, in any order:
      | v    | a     | b     | c     |
      | 1    | true  | true  | true  |
      | 'a'  | false | false | false |
      | null | true  | false | false |

  Scenario: A list's type is that of all its items
    When executing query:
      """
      UNWIND [[], [1], [1, null], [1, 2.5], [[1]]] AS v
      RETURN v, v :: LIST<INT NOT NULL> AS a, v :: ANY<INT | FLOAT> ARRAY AS b, v :: PROPERTY VALUE AS c
      """
    Then the result should be, in any order:
      | v         | a     | b     | c     |
      | []        | true  | true  | true  |
      | [1]       | true  | true  | true  |
      | [1, null] | false | true  | false |
      | [1, 2.5]  | false | true  | true  |
      | [[1]]     | false | false | false |

  Scenario: A type may have several words
    When executing query:
      """
      WITH time() AS t WHERE t :: TIME WITH TIME ZONE WITH t WHERE NOT t :: LOCAL TIME WITH datetime() AS d
      RETURN d :: TIMESTAMP WITH TIMEZONE AS a, d :: LOCAL DATETIME AS b, {} :: ANY NODE AS c
      """
    Then the result should be, in any order:
      | a    | b     | c     |
      | true | false | false |

  Scenario: valueType gives the narrowest type
    When executing query:
      """
      UNWIND [null, [], [null], [1, null, 'a'], [[1], [], [1, null]], date()] AS v RETURN valueType(v) AS t
      """
    Then the result should be, in any order:
      | t                                       |
      | 'NULL'                                  |
      | 'LIST<NOTHING> NOT NULL'                |
      | 'LIST<NULL> NOT NULL'                   |
      | 'LIST<STRING \| INTEGER> NOT NULL'      |
      | 'LIST<LIST<INTEGER> NOT NULL> NOT NULL' |
      | 'DATE NOT NULL'                         |

  Scenario: Only a string has a normal form
    When executing query:
      """
      WITH normalize('é', NFD) AS s RETURN size(s) AS a, s IS NORMALIZED AS b, s IS NFD NORMALIZED AS c, size(normalize(s)) AS d, 1 IS NOT NORMALIZED AS e
      """
    Then the result should be, in any order:
      | a | b     | c    | d | e    |
      | 2 | false | true | 1 | null |

  Scenario: WHEN takes several values and half comparisons
    When executing query:
      """
      UNWIND [1, 2, 9, 'ab', null, true] AS v
      RETURN v, CASE v WHEN 0, 1 THEN 'few' WHEN > 5, STARTS WITH 'a' THEN 'big' WHEN IS NULL THEN 'none' WHEN :: INT THEN 'int' END AS k
      """
    Then the result should be, in any order:
      | v    | k      |
      | 1    | 'few'  |
      | 2    | 'int'  |
      | 9    | 'big'  |
      | 'ab' | 'big'  |
      | null | 'none' |
      | true | null   |

  Scenario: The subject of CASE may aggregate, and so may a result
    When executing query:
      """
      UNWIND [1, 2, 3] AS v RETURN CASE count(*) + 1 WHEN < 4 THEN 0 WHEN 4, 5 THEN sum(v) END AS s
      """
    Then the result should be, in any order:
      | s |
      | 6 |

  Scenario: Numbers take underscores, and three have names
    When executing query:
      """
      RETURN 1_000 AS a, 0x_1F AS b, 1_0.2_5 AS c, isNaN(NaN) AS d, -Infinity < -1e308 AS e, Inf = Infinity AS f
      """
    Then the result should be, in any order:
      | a    | b  | c     | d    | e    | f    |
      | 1000 | 31 | 10.25 | true | true | true |

  Scenario: Two pipes join strings or lists
    When executing query:
      """
      RETURN 'a' || 'b' AS a, [1] || [2] AS b, 'a' || null AS c, [s IN ['x'] | s || s] AS d
      """
    Then the result should be, in any order:
      | a    | b      | c    | d      |
      | 'ab' | [1, 2] | null | ['xx'] |

  Scenario: Two pipes convert nothing
    When executing query:
      """
      UNWIND ['b', 1] AS v RETURN 'a' || v
      """
    Then a TypeError should be raised at runtime: InvalidArgumentType

  Scenario: trim takes a side and a character
    When executing query:
      """
      WITH ' a ' AS from RETURN trim(LEADING 'x' FROM 'xax') AS a, trim(TRAILING FROM from) AS b, trim('x' FROM 'xax') AS c, trim(from) AS d
      """
    Then the result should be, in any order:
      | a    | b    | c   | d   |
      | 'ax' | ' a' | 'a' | 'a' |

  Scenario: split takes the first delimiter that matches
    When executing query:
      """
      RETURN split('a,b--c', [',', '--', '-']) AS a, split('a--b', ['-', '--']) AS b, split('a,bc', [',', '']) AS c, split('ab', []) AS d, split('a', [null]) AS e
      """
    Then the result should be, in any order:
      | a               | b              | c               | d      | e    |
      | ['a', 'b', 'c'] | ['a', '', 'b'] | ['a', 'b', 'c'] | ['ab'] | null |

  Scenario: Similarities run from 0 to 1, in 32 bits
    When executing query:
      """
      RETURN vector.similarity.cosine([1, 0], [-2, 0]) AS a, vector.similarity.cosine([1, 2, 3], [4, 5, 6.5]) AS b,
             vector.similarity.euclidean([1, 2, 3], [4, 5, 6.5]) AS c, vector.similarity.cosine(null, [1]) AS d
      """
    Then the result should be, in any order:
      | a   | b                  | c                   | d    |
      | 0.0 | 0.9906351566314697 | 0.03200000151991844 | null |

  Scenario: Vectors must be of one length
    When executing query:
      """
      RETURN vector.similarity.euclidean([1], [1, 2])
      """
    Then an ArgumentError should be raised at runtime: InvalidArgumentValue

  Scenario: A vector of zeros has no cosine
    When executing query:
      """
      RETURN vector.similarity.cosine([0, 0], [1, 2])
      """
    Then an ArgumentError should be raised at runtime: InvalidArgumentValue
