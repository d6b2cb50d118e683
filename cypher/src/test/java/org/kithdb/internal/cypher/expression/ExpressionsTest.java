package org.kithdb.internal.cypher.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.internal.cypher.value.RandomValues;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.NodeValue;
import org.kithdb.query.QueryException;

/** What openCypher's TCK leaves open, and the short cuts that must change no answer. */
class ExpressionsTest extends OnADatabase {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
      [round(2.5), round(-2.5), round(2.675, 2), round(-1.25, 1), round(1250, -2)] ==> [3.0, -2.0, 2.68, -1.3, 1300.0]
      [toString(datetime('2024-03-10T10:00Z')), '' + localdatetime('2024-03-10T10:00')] ==> [2024-03-10T10:00:00Z, 2024-03-10T10:00:00]
      toStringList([localtime('10:00:00.500'), time('10:00+01:00'), datetime('2024-03-10T10:00[Europe/Oslo]')]) ==> [10:00:00.5, 10:00:00+01:00, 2024-03-10T10:00:00+01:00[Europe/Oslo]]
      [round(2.5, 0, 'HALF_EVEN'), round(0.0 / 0.0, 2)] ==> [2.0, NaN]
      [abs(-3), abs(-1.5), sign(-0.1), isNaN(0 / 0.0), -7 / 2, -7 % 2, 2 ^ 3] ==> [3, 1.5, -1, true, -3, -1, 8.0]
      [size('a😀b'), substring('a😀b', 1, 1), left('😀b', 1), right('a😀', 1), right('a', 9)] ==> [3, 😀, 😀, 😀, a]
      [trim(' a '), lTrim('xxay', 'xy'), rTrim('xayx', 'xy'), reverse('a😀')] ==> [a, ay, xa, 😀a]
      [replace('aaa', 'aa', 'b'), replace('a😀', '', '-'), 'a' + 1, 1.5 + 'a'] ==> [ba, -a-😀-, a1, 1.5a]
      [size(split('a,,b,', ',')), split('a.b', '.'), split('a😀', ''), size(split('', ''))] ==> [4, [a, b], [a, 😀], 1]
      toIntegerList(['9007199254740993', ' 7 ', '1e2', '1d', '0x1', 1e30, 0.0 / 0.0, []]) ==> [9007199254740993, 7, 100, null, null, null, null, null]
      [toFloatOrNull(true), toFloat('1f'), toBoolean(0), toBooleanOrNull(1.5), toStringOrNull([])] ==> [null, null, false, null, null]
      [nullIf(1, 1.0), nullIf(1, null), isEmpty({}), isEmpty('a'), coalesce(1, 1 / 0)] ==> [null, 1, true, false, 1]
      [range(0, 2000000000)[-1], size(tail(range(1, 2000000000))), 4.0 IN range(10, 0, -3), 5 IN range(10, 0, -3)] ==> [2000000000, 1999999999, true, false]
      range(-9223372036854775808, 9223372036854775807, 9223372036854775807) ==> [-9223372036854775808, -1, 9223372036854775806]
      range(1, 2000000000) = range(1, 2000000000) ==> true
      CASE WHEN false THEN 1 / 0 ELSE 2 END ==> 2
      size(randomUUID()) ==> 36
      """)
  void anExpressionHasItsValue(String expression, String expected) {
    assertThat(value("RETURN " + expression)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
      [9223372036854775807, 1, -2] ==> sum(x) ==> 9223372036854775806
      [9223372036854775807, 9223372036854775807] ==> avg(x) ==> 9.223372036854776E18
      [1, 1.0, 2, null] ==> [count(DISTINCT x), sum(DISTINCT x), sum(x), collect(DISTINCT x)] ==> [2, 3, 4.0, [1, 2]]
      [] ==> [sum(x), avg(x), min(x), stDev(x), percentileCont(x, 0.5), collect(x)] ==> [0, null, null, 0.0, null, []]
      [1, 3, 5] ==> [stDev(x), round(stDevP(x), 3), percentileCont(x, 0.25)] ==> [2.0, 1.633, 2.0]
      range(1, 100) ==> [percentileDisc(x, 0.07), percentileDisc(x, 0), percentileDisc(x, 1)] ==> [7, 1, 100]
      [duration('PT1H'), duration('PT2H')] ==> [sum(x), avg(x)] ==> [PT3H, PT1H30M]
      range(1, 20) ==> count(DISTINCT randomUUID()) ==> 20
      """)
  void anAggregationHasItsValue(String list, String aggregation, String expected) {
    assertThat(value("UNWIND " + list + " AS x RETURN " + aggregation)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
      1 / ($one - 1) ==> 1 / 0 divides by zero
      9223372036854775807 + $one ==> does not fit in a 64-bit integer
      -9223372036854775808 / -$one ==> does not fit
      abs(-9223372036854775807 - $one) ==> does not fit
      sum(9223372036854775807 * x) ==> The sum does not fit
      $word * 2 ==> but was given the string 'w' and the integer 2
      toUpper($one) ==> toUpper() needs a string, but was given the integer 1
      substring('a', $word) ==> substring() needs an integer as argument 2
      left('a', -$one) ==> 0 or more, but was given -1
      $one.key ==> .key needs a map
      $word AND true ==> needs true, false or null, but was given the string 'w'
      'a' =~ '(' + $word ==> Unclosed group
      'a' =~ '(?x)' + $word ==> flag x
      avg($word) ==> avg() needs only numbers
      """)
  void anErrorSaysWhereAndWhy(String expression, String reason) {
    assertThatThrownBy(
            () -> value("UNWIND [1, 1] AS x\nRETURN " + expression, Map.of("one", 1, "word", "w")))
        .isInstanceOf(QueryException.class)
        .hasMessageStartingWith("Line 2, column")
        .hasMessageContaining(reason);
  }

  @Test
  void aHashedListAnswersAsEqualityDoes() {
    var values = new RandomValues(2);
    for (int round = 0; round < 100; round++) {
      Map<String, ?> lists = Map.of("wanted", values.list(60), "list", values.list(8 + round % 8));
      assertThat(value("RETURN [x IN $wanted | x IN $list]", lists))
          .isEqualTo(value("RETURN [x IN $wanted | any(y IN $list WHERE x = y)]", lists));
    }
  }

  @Test
  void nodesAreFoundInAListThatComesAgain() {
    value("UNWIND range(1, 40) AS i CREATE (:N {i: i})");
    assertThat(
            value(
                """
        MATCH (a:N) WHERE a.i <= 15 WITH collect(a) AS some WITH some, some + [null] AS holed
        MATCH (n:N) RETURN [sum(toInteger(n IN some)), count(n IN some), count(n IN holed), count(DISTINCT n)]
        """))
        .isEqualTo(List.of(15L, 40L, 15L, 40L));
  }

  @Test
  void storedInstantsCompareAsOtherDatetimesDo() {
    db.write(
        tx -> {
          for (long millis : new long[] {5, -1500, 0, 1000, 1001, -1}) {
            tx.createNode("E", Map.of("at", Instant.ofEpochMilli(millis)));
          }
          return tx.createNode("E", Map.of());
        });
    assertThat(
            value(
                "MATCH (e:E) RETURN [min(e.at).epochMillis, max(e.at).epochMillis, sum(e.at.epochMillis), count(e.at.epochMillis)]"))
        .isEqualTo(List.of(-1500L, 1001L, 505L, 6L));
    assertThat(
            value(
                """
        MATCH (a:E), (b:E) WITH a, b, a.at AS x, b.at AS y
        RETURN [sum(toInteger(a.at < b.at)), sum(toInteger(a.at <= y)), sum(toInteger(x > b.at)), count(a.at >= b.at)]
        """))
        .isEqualTo(List.of(15L, 21L, 15L, 36L));
  }

  @Test
  void aPropertyOfAParameterIsReadAgainAfterAWrite() {
    Object node = value("CREATE (n:N {count: 0}) RETURN n");
    assertThat(
            value(
                "MATCH (n:N) FOREACH (i IN [1, 2, 3] | SET n.count = $node.count + 1) RETURN n.count",
                Collections.singletonMap("node", node)))
        .isEqualTo(3L);
  }

  @Test
  void aLookupSeesAPropertyThatItsStatementDeclared() {
    assertThat(
            value(
                "CREATE (n:N) FOREACH (i IN [1, 2, 3] | SET n.fresh = coalesce(n.fresh, 0) + i) RETURN n.fresh"))
        .isEqualTo(6L);
  }

  record Pair(int number, DayOfWeek day) {}

  @Test
  void javaValuesBecomeCypherValues() {
    List<Object> given =
        List.of(
            (short) 1,
            1.5f,
            'c',
            new int[] {1, 2},
            Set.of(3),
            new Pair(4, DayOfWeek.MONDAY),
            Duration.ofMillis(-1),
            Instant.EPOCH);
    assertThat(value("RETURN $given", Map.of("given", given)))
        .isEqualTo(
            List.of(
                1L,
                1.5,
                "c",
                List.of(1L, 2L),
                List.of(3L),
                Map.of("number", 4L, "day", "MONDAY"),
                new CalendarDuration(0, 0, -1, 999_000_000),
                Instant.EPOCH.atZone(ZoneOffset.UTC)));
  }

  @Test
  void aParameterThatCypherHasNoValueForIsRefused() {
    for (Object given :
        List.of(
            new Object(),
            Map.of(1, 2),
            BigInteger.TWO.pow(63),
            Instant.MAX,
            new NodeValue(-5, List.of(), Map.of()))) {
      assertThatThrownBy(() -> value("RETURN $given", Map.of("given", given)))
          .isInstanceOf(QueryException.class);
    }
  }
}
