Feature: Dates, times and durations where the TCK is silent

  Scenario Outline: <expression> is <value>
    When executing query:
      """
      RETURN <expression> AS v
      """
    Then the result should be, in order:
      | v       |
      | <value> |

    Examples:
      | expression                                                                        | value                                 |
      | date('2024-01-31') + duration('P1M')                                              | '2024-02-29'                          |
      | date('2024-01-02') + duration('PT-23H-59M-59.5S')                                 | '2024-01-02'                          |
      | date({date: date('2020-02-29'), year: 2021, month: 3})                            | '2021-03-29'                          |
      | date({date: date('2020-01-31'), month: 4})                                        | '2020-04-30'                          |
      | date('2015-7-1')                                                                  | '2015-07-01'                          |
      | date({year: null})                                                                | null                                  |
      | datetime({epochMillis: -1})                                                       | '1969-12-31T23:59:59.999Z'            |
      | datetime({epochMillis: -1}).epochMillis                                           | -1                                    |
      | datetime({epochSeconds: 0, timezone: 'Asia/Tokyo'})                               | '1970-01-01T09:00+09:00[Asia/Tokyo]'  |
      | datetime({date: date('2012-09-13')})                                              | '2012-09-13T00:00Z'                   |
      | datetime('2012-09-13')                                                            | '2012-09-13T00:00Z'                   |
      | datetime('2012-09')                                                               | '2012-09-01T00:00Z'                   |
      | datetime('2020-01-01T01:00+01:00') = datetime('2020-01-01T00:00Z')                | false                                 |
      | datetime('2017-10-29T02:30+01:00[Europe/Oslo]').offset                            | '+01:00'                              |
      | datetime.truncate('hour', datetime('2017-10-29T02:30+01:00[Europe/Oslo]')).offset | '+01:00'                              |
      | datetime('2017-10-28T12:00[Europe/Oslo]') + duration('P1D')                       | '2017-10-29T12:00+01:00[Europe/Oslo]' |
      | datetime('2017-10-28T12:00[Europe/Oslo]') + duration('PT24H')                     | '2017-10-29T11:00+01:00[Europe/Oslo]' |
      | datetime().nanosecond % 1000000                                                   | 0                                     |
      | date('2020-01-01') < datetime('2021-01-01')                                       | null                                  |
      | duration('P1D') < duration('P2D')                                                 | null                                  |
      | duration('P1D') / 3                                                               | 'PT8H'                                |
      | -duration('P1MT0.5S')                                                             | 'P-1MT-0.5S'                          |
      | duration('-P1DT1H')                                                               | 'P-1DT-1H'                            |
      | datetime('2020-01-01T01:00+01:00') > datetime('2020-01-01T00:00Z')                | true                                  |
      | datetime('2020-01-01T00:00[UTC]') > datetime('2020-01-01T00:00Z')                 | true                                  |
      | time('01:00+01:00') = time('00:00Z')                                              | false                                 |
      | date({year: 2021, month: 6, day: null})                                           | '2021-06-01'                          |
      | localtime({hour: 7, minute: null})                                                | '07:00'                               |
      | datetime({epochMillis: null})                                                     | null                                  |
      | time('t7:5:3z')                                                                   | '07:05:03Z'                           |
      | date('2021-Q2-3')                                                                 | '2021-04-03'                          |
      | date('2021-W2-1')                                                                 | '2021-01-11'                          |
      | datetime('2021-01-01T00:00[america/sao paulo]').timezone                          | 'America/Sao_Paulo'                   |
      | datetime({year: 2021, timezone: 'utc'}).timezone                                  | 'UTC'                                 |

  Scenario Outline: <expression> is refused
    When executing query:
      """
      RETURN <expression> AS v
      """
    Then an <type> should be raised at runtime: <detail>

    Examples:
      | expression                                              | type            | detail               |
      | date('2023-02-29')                                      | ArgumentError   | InvalidArgumentValue |
      | date('yesterday')                                       | ArgumentError   | InvalidArgumentValue |
      | date('2021-W53')                                        | ArgumentError   | InvalidArgumentValue |
      | date({year: 2023, quarter: 1, dayOfQuarter: 91})        | ArgumentError   | InvalidArgumentValue |
      | date({year: 2023, moth: 1})                             | ArgumentError   | InvalidArgumentValue |
      | date({year: 2023, month: 1, week: 1})                   | ArgumentError   | InvalidArgumentValue |
      | date({month: 1})                                        | ArgumentError   | InvalidArgumentValue |
      | date({year: '2023'})                                    | TypeError       | InvalidArgumentType  |
      | date('2023-01-01').hour                                 | ArgumentError   | InvalidArgumentValue |
      | date.truncate('fortnight', date())                      | ArgumentError   | InvalidArgumentValue |
      | localtime({hour: 1, millisecond: 1, microsecond: 1000}) | ArgumentError   | InvalidArgumentValue |
      | localdatetime('2020-01-01T00:00+01:00')                 | ArgumentError   | InvalidArgumentValue |
      | datetime('2020-01-01T00:00+05:00[Europe/Oslo]')         | ArgumentError   | InvalidArgumentValue |
      | datetime({timezone: 'Mars/Olympus'})                    | ArgumentError   | InvalidArgumentValue |
      | date('+999999999-12-31') + duration('P1D')              | ArgumentError   | InvalidArgumentValue |
      | duration('P')                                           | ArgumentError   | InvalidArgumentValue |
      | duration('P1D') / 0                                     | ArithmeticError | DivisionByZero       |
      | duration('P1D') * 1e300                                 | ArithmeticError | IntegerOverflow      |
      | date({year: 2021, day: 9})                              | ArgumentError   | InvalidArgumentValue |
      | date({year: 2021, dayOfWeek: 2})                        | ArgumentError   | InvalidArgumentValue |
      | datetime({year: 2021, month: 2, hour: 3})               | ArgumentError   | InvalidArgumentValue |
      | localtime({hour: 1, second: 3})                         | ArgumentError   | InvalidArgumentValue |
      | localtime({hour: 1, minute: 1, millisecond: 3})         | ArgumentError   | InvalidArgumentValue |

  Scenario: One instant is another value in each zone, ordered from west to east
    When executing query:
      """
      UNWIND ['2020-01-01T01:00+01:00', '2020-01-01T00:00[Europe/London]', '2020-01-01T00:00Z'] AS text
      RETURN DISTINCT datetime(text) AS at ORDER BY at
      """
    Then the result should be, in order:
      | at                                 |
      | '2020-01-01T00:00Z'                |
      | '2020-01-01T00:00Z[Europe/London]' |
      | '2020-01-01T01:00+01:00'           |

  Scenario: An index tells the zones of one instant apart
    Given having executed:
      """
      CREATE INDEX FOR (e:E) ON (e.at)
      """
    And having executed:
      """
      UNWIND range(1, 900) AS i CREATE (:E {at: datetime({epochSeconds: i})})
      """
    And having executed:
      """
      UNWIND ['2019-12-31T23:00-01:00', '2020-01-01T00:00Z', '2020-01-01T01:00+01:00'] AS text
      MERGE (:E {at: datetime(text)})
      """
    When executing query:
      """
      MATCH (e:E {at: datetime('2019-12-31T23:00-01:00')}) RETURN e.at
      """
    Then the result should be, in order:
      | e.at                     |
      | '2019-12-31T23:00-01:00' |

  Scenario: An index orders the zones of one instant
    Given having executed:
      """
      CREATE INDEX FOR (e:E) ON (e.at)
      """
    And having executed:
      """
      UNWIND range(1, 900) AS i CREATE (:E {at: datetime({epochSeconds: i})})
      """
    And having executed:
      """
      UNWIND ['2019-12-31T23:00-01:00', '2020-01-01T00:00Z', '2020-01-01T01:00+01:00'] AS text
      MERGE (:E {at: datetime(text)})
      """
    When executing query:
      """
      MATCH (e:E) WHERE e.at >= datetime('2020-01-01T00:00Z') RETURN e.at ORDER BY e.at
      """
    Then the result should be, in order:
      | e.at                     |
      | '2020-01-01T00:00Z'      |
      | '2020-01-01T01:00+01:00' |
