package org.kithdb.internal.cypher.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;

class ComparisonsTest {
  private final List<@Nullable Object> values = new RandomValues(1).list(400);

  ComparisonsTest() {
    var one = new NodeRef(1);
    var two = new NodeRef(2);
    var edge = new EdgeRef(1L << 32);
    values.addAll(
        List.of(
            one,
            two,
            new NodeRef(1),
            edge,
            new PathRef(List.of(one), List.of()),
            new PathRef(List.of(one, two), List.of(edge)),
            new PathRef(List.of(two, one), List.of(edge))));
  }

  private void assertOfAllPairs(BiPredicate<@Nullable Object, @Nullable Object> law) {
    for (Object a : values) {
      assertThat(values.stream().filter(b -> !law.test(a, b)).toList())
          .as("against %s", a)
          .isEmpty();
    }
  }

  @Test
  void theOrderIsTotal() {
    values.sort(Comparisons::order);
    int[] ranks = new int[values.size()];
    for (int i = 1; i < ranks.length; i++) {
      ranks[i] = ranks[i - 1] + (Comparisons.order(values.get(i - 1), values.get(i)) == 0 ? 0 : 1);
    }
    for (int i = 0; i < ranks.length; i++) {
      int rank = ranks[i];
      Object value = values.get(i);
      assertThat(
              values.stream()
                  .mapToInt(other -> Integer.signum(Comparisons.order(value, other)))
                  .toArray())
          .as("against %s", value)
          .isEqualTo(Arrays.stream(ranks).map(other -> Integer.compare(rank, other)).toArray());
    }
  }

  @Test
  void valuesGroupTogetherExactlyIfNeitherComesFirst() {
    assertOfAllPairs(
        (a, b) -> {
          Object first = Comparisons.groupingKey(a);
          Object second = Comparisons.groupingKey(b);
          return Comparisons.order(a, b) == 0
              ? Objects.equals(first, second) && Objects.hashCode(first) == Objects.hashCode(second)
              : !Objects.equals(first, second);
        });
  }

  @Test
  void equalityIsSymmetric() {
    assertOfAllPairs((a, b) -> Objects.equals(Comparisons.equal(a, b), Comparisons.equal(b, a)));
  }

  @Test
  void equalityAgreesWithTheOrderWhereNoNullOrNanIsInvolved() {
    assertOfAllPairs((a, b) -> isEqual(a, b) == (isEqual(a, a) && Comparisons.order(a, b) == 0));
  }

  private static boolean isEqual(@Nullable Object a, @Nullable Object b) {
    return Boolean.TRUE.equals(Comparisons.equal(a, b));
  }

  @Test
  void aKnownComparisonAgreesWithTheOrderAndWithEquality() {
    assertOfAllPairs(
        (a, b) ->
            switch (Comparisons.compare(a, b)) {
              case LESS ->
                  Comparisons.order(a, b) < 0 && Comparisons.compare(b, a) == Outcome.GREATER;
              case GREATER ->
                  Comparisons.order(a, b) > 0 && Comparisons.compare(b, a) == Outcome.LESS;
              case EQUAL -> isEqual(a, b);
              case UNORDERED, UNKNOWN -> Comparisons.compare(b, a) == Comparisons.compare(a, b);
            });
  }

  @Test
  void integersAndFloatsCompareExactly() {
    List<Number> finite =
        RandomValues.NUMBERS.stream().filter(it -> Double.isFinite(it.doubleValue())).toList();
    for (Number a : finite) {
      for (Number b : finite) {
        assertThat(Comparisons.compare(a, b))
            .as("%s and %s", a, b)
            .isEqualTo(Outcome.of(exact(a).compareTo(exact(b))));
      }
    }
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : new BigDecimal(number.doubleValue());
  }

  @Test
  void stringsAreOrderedByCodePoint() {
    assertThat(Comparisons.order(Character.toString(0xFFFD), Character.toString(0x1F600)))
        .isNegative();
  }
}
