Feature: The names of variables and columns, and the signs of a pattern

  Scenario: A map projection is named after its variable, which still sorts it
    Given having executed:
      """
      CREATE (:Book {title: 'a', pages: 2}), (:Book {title: 'b', pages: 1})
      """
    When executing query:
      """
      MATCH (b:Book) RETURN b {.title} ORDER BY b.pages
      """
    Then the result should be, in order:
      | b            |
      | {title: 'b'} |
      | {title: 'a'} |

  Scenario: A map projection sorts by an entry that it computed
    Given having executed:
      """
      CREATE (:Book {title: 'a', pages: 2}), (:Book {title: 'b', pages: 1})
      """
    When executing query:
      """
      MATCH (b:Book) RETURN b {rank: b.pages} ORDER BY b.rank
      """
    Then the result should be, in order:
      | b         |
      | {rank: 1} |
      | {rank: 2} |

  Scenario: A map projection needs no alias in WITH or in a subquery
    Given having executed:
      """
      CREATE (:Book {title: 'a', pages: 2}), (:Book {title: 'b', pages: 1})
      """
    When executing query:
      """
      CALL { MATCH (b:Book) WITH b {.title} WHERE b.title = 'a' RETURN b {.*} } RETURN b
      """
    Then the result should be, in order:
      | b            |
      | {title: 'a'} |

  Scenario Outline: A variable can be named <word>
    Given having executed:
      """
      create (<word>:N {v: 1})-[:R]->()
      """
    When executing query:
      """
      match (<word> {v: 1}) match ()-[r]->() where <word>.v in [1] and not <word> is null
      with distinct <word>.v as <word>
      return case <word> when 1 then [<word> + 1, 2 * <word>] else <word> end as v
      """
    Then the result should be, in order:
      | v      |
      | [2, 2] |

    Examples:
      | word   |
      | case   |
      | match  |
      | where  |
      | with   |
      | return |
      | in     |
      | set    |
      | create |
      | delete |
      | union  |
      | else   |

  Scenario: Typographic dashes and arrowheads draw a pattern
    Given having executed:
      """
      CREATE (:A)-[:R]->(:B)
      """
    When executing query:
      """
      MATCH (a)—[:R]－＞(b) WHERE (b)＜––(a) RETURN labels(b)
      """
    Then the result should be, in order:
      | labels(b) |
      | ['B']     |
