package org.kithdb.internal.cypher.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.cypher.vector.VectorType.BOOLEAN;
import static org.kithdb.internal.cypher.vector.VectorType.DATE;
import static org.kithdb.internal.cypher.vector.VectorType.INTEGER;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.cypher.ast.BinaryOp;

class KernelTest {
  @Test
  void aKernelIsAHiddenClassThatEqualTermsShare() {
    Kernel kernel = KernelGenerator.kernelOf(sum(), 2);

    assertThat(kernel.getClass().isHidden()).isTrue();
    assertThat(KernelGenerator.kernelOf(sum(), 2)).isSameAs(kernel);
    assertThat(run(sum(), column(1L, null, -5L), column(2L, 3L, 5L))).containsExactly(3L, null, 0L);
    assertThatThrownBy(() -> run(sum(), column(Long.MAX_VALUE), column(1L)))
        .isInstanceOf(ArithmeticException.class);
  }

  private static Term sum() {
    return TypeRules.binary(
        BinaryOp.ADD, new Term.Argument(0, INTEGER), new Term.Argument(1, INTEGER));
  }

  @Test
  void junctionsHaveThreeValues() {
    Vector left = column(0L, 0L, 0L, 1L, 1L, 1L, null, null, null);
    Vector right = column(0L, 1L, null, 0L, 1L, null, 0L, 1L, null);
    var first = new Term.Argument(0, BOOLEAN);
    var second = new Term.Argument(1, BOOLEAN);

    assertThat(run(TypeRules.binary(BinaryOp.AND, first, second), left, right))
        .containsExactly(0L, 0L, 0L, 0L, 1L, null, 0L, null, null);
    assertThat(run(TypeRules.binary(BinaryOp.OR, first, second), left, right))
        .containsExactly(0L, 1L, null, 1L, 1L, 1L, null, 1L, null);
  }

  @Test
  void theFieldsOfADateAreThoseOfJavasCalendar() {
    List<LocalDate> dates =
        Stream.of(
                LocalDate.MIN,
                LocalDate.of(-402, 1, 1),
                LocalDate.of(1899, 1, 1),
                LocalDate.of(1999, 1, 1),
                LocalDate.MAX.minusDays(1999))
            .flatMap(first -> IntStream.range(0, 2000).mapToObj(first::plusDays))
            .toList();
    Vector days = column(dates.stream().map(LocalDate::toEpochDay).toArray(Long[]::new));
    var date = new Term.Argument(0, DATE);

    assertThat(run(TypeRules.field(date, "year"), days))
        .isEqualTo(dates.stream().map(it -> (long) it.getYear()).toList());
    assertThat(run(TypeRules.field(date, "month"), days))
        .isEqualTo(dates.stream().map(it -> (long) it.getMonthValue()).toList());
    assertThat(run(TypeRules.field(date, "day"), days))
        .isEqualTo(dates.stream().map(it -> (long) it.getDayOfMonth()).toList());
  }

  private static Vector column(Long... values) {
    var vector = new Vector();
    vector.reset(INTEGER, values.length);
    for (int row = 0; row < values.length; row++) {
      if (values[row] == null) {
        vector.setNull(row);
      } else {
        vector.values[row] = values[row];
      }
    }
    return vector;
  }

  private static List<Long> run(Term term, Vector... arguments) {
    int rows = arguments[0].values.length;
    var result = new Vector();
    result.reset(term.type(), rows);
    KernelGenerator.kernelOf(term, arguments.length).run(arguments, rows, result);
    return IntStream.range(0, rows)
        .mapToObj(row -> result.nulls[row] ? null : result.values[row])
        .toList();
  }
}
