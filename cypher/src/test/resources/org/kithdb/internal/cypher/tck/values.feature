Feature: Conversions, orders and errors where the TCK is silent

  Scenario Outline: <expression> is <value>
    When executing query:
      """
      WITH {count: 2.0, tag: 'x'} AS row
      RETURN <expression> AS v
      """
    Then the result should be, in order:
      | v       |
      | <value> |

    Examples:
      | expression                              | value                |
      | toInteger('9007199254740993.9')         | 9007199254740993     |
      | toInteger('-9.007199254740993e15')      | -9007199254740993    |
      | toInteger('0.99999999999999999999')     | 0                    |
      | toInteger('.5e1')                       | 5                    |
      | toInteger('1e18')                       | 1000000000000000000  |
      | toInteger('1e-99999999999')             | 0                    |
      | toInteger('-9223372036854775808')       | -9223372036854775808 |
      | toInteger('NaN')                        | null                 |
      | toIntegerOrNull('1e30')                 | null                 |
      | round(1.26, 1.0)                        | 1.3                  |
      | left('abc', row.count)                  | 'ab'                 |
      | substring('abcd', row.count, row.count) | 'cd'                 |
      | [1, 2, 3][row.count..]                  | [3]                  |
      | 'x' IN row.tag                          | true                 |
      | 'y' IN row.tag                          | false                |
      | [t IN row.tag]                          | ['x']                |
      | any(t IN row.tag WHERE t = 'x')         | true                 |
      | row.tag[0..1]                           | ['x']                |
      | tail(row.tag)                           | []                   |

  Scenario: Text that is too large for an integer is refused
    When executing query:
      """
      RETURN toInteger('9223372036854775808')
      """
    Then a ArithmeticError should be raised at runtime: IntegerOverflow

  Scenario: A mean and a median lie between their numbers
    When executing query:
      """
      UNWIND [1e308, 1e308, -1e308, -1e308] AS v RETURN avg(v), percentileCont(v, 0.5) AS median
      """
    Then the result should be, in order:
      | avg(v) | median |
      | 0.0    | 0.0    |

  Scenario: An index orders text by code point
    Given having executed:
      """
      CREATE INDEX FOR (w:Word) ON (w.text)
      """
    And having executed:
      """
      UNWIND range(1, 900) AS i CREATE (:Word {text: toString(i)})
      """
    And having executed:
      """
      CREATE (:Word {text: '𝄞'}), (:Word {text: 'ｚ'})
      """
    When executing query:
      """
      MATCH (w:Word) WHERE w.text > 'ａ' RETURN w.text ORDER BY w.text
      """
    Then the result should be, in order:
      | w.text |
      | 'ｚ'    |
      | '𝄞'    |

  Scenario: A condition does not fail on a node that the pattern rejects
    Given having executed:
      """
      CREATE (:P {n: 0})-[:R]->(:P {n: 2})
      """
    When executing query:
      """
      MATCH (p:P)<--() WITH p WHERE 8 / p.n = 4 RETURN p.n
      """
    Then the result should be, in order:
      | p.n |
      | 2   |

  Scenario: A condition does not fail on a node that another condition rejects
    Given having executed:
      """
      CREATE (:P {n: 0})-[:R]->(:P {n: 2})
      """
    When executing query:
      """
      MATCH (p:P) WHERE toString(p.n) <> '0' AND 8 / p.n = 4 RETURN p.n
      """
    Then the result should be, in order:
      | p.n |
      | 2   |

  Scenario: A subquery does not fail on a node that the pattern rejects
    Given having executed:
      """
      CREATE (:P {n: 0})-[:R]->(:P {n: 2})
      """
    When executing query:
      """
      MATCH (p:P)<--() WHERE COUNT { UNWIND [1, p.n] AS d WITH d ORDER BY 8 / d RETURN d } = 2 RETURN p.n
      """
    Then the result should be, in order:
      | p.n |
      | 2   |

  Scenario: A sought value does not fail on a node that the pattern rejects
    Given having executed:
      """
      CREATE (:P {n: 0})-[:R]->(:P {n: 2})
      """
    When executing query:
      """
      MATCH (q:P), (p:P {n: 4 / q.n}) WHERE (q)<--() RETURN p.n
      """
    Then the result should be, in order:
      | p.n |
      | 2   |

  Scenario: A condition fails on a node that matches
    Given having executed:
      """
      CREATE (:P {n: 0})-[:R]->(:P {n: 2})
      """
    When executing query:
      """
      MATCH (p:P)-->() WHERE 8 / p.n = 4 RETURN p.n
      """
    Then a ArithmeticError should be raised at runtime: DivisionByZero

  Scenario: A condition fails on a node that matches optionally
    Given having executed:
      """
      CREATE (:P {n: 0})-[:R]->(:P {n: 2})
      """
    When executing query:
      """
      OPTIONAL MATCH (p:P)-->() WHERE 8 / p.n = 4 RETURN p.n
      """
    Then a ArithmeticError should be raised at runtime: DivisionByZero

  Scenario: A float that is too large for an integer is refused
    When executing query:
      """
      RETURN toInteger(1e19)
      """
    Then a ArithmeticError should be raised at runtime: IntegerOverflow
