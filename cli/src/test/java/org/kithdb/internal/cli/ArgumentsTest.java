package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.RecordShape;

class ArgumentsTest {
  record Job(long company, int year) {}

  record Mixed(long id, String name, List<Long> tags, List<Job> jobs) {}

  record Dated(LocalDate day, @Nullable Instant moment) {}

  enum Order {
    UP,
    DOWN
  }

  record Sorted(Order order, @Nullable Integer limit) {}

  record Month(int month) {
    Month {
      if (month > 12) {
        throw new IllegalArgumentException("A year has 12 months.");
      }
    }
  }

  @Test
  void valuesTakeTheTypesOfTheRecord() {
    List<String> typed =
        List.of(
            "name= 007=[x] ",
            "id=9007199254740993",
            "tags=1,2",
            "jobs=[{\"company\":3,\"year\":2001}]");
    assertThat(parse(Mixed.class, typed))
        .isEqualTo(
            new Mixed(9007199254740993L, " 007=[x] ", List.of(1L, 2L), List.of(new Job(3, 2001))));
  }

  @Test
  void datesAreIsoAndNullableParametersAreOptional() {
    LocalDate day = LocalDate.of(2012, 2, 29);
    assertThat(parse(Dated.class, List.of("day=2012-02-29"))).isEqualTo(new Dated(day, null));
    assertThat(parse(Dated.class, List.of("day=2012-02-29", "moment=1970-01-01T00:00:01.500Z")))
        .isEqualTo(new Dated(day, Instant.ofEpochMilli(1500)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id=1.5                    | id must be <long>, not "1.5"
          id=                       | id must be <long>
          id=null                   | id must be <long>
          id=99999999999999999999   | id must be <long>
          tags=1,,2                 | tags must be <[long]>
          tags=[1.5]                | tags must be <[long]>
          jobs=[{"company":3}]      | jobs must be <[{"company":long,"year":int}]>
          id                        | not of the form NAME=VALUE
          id=1 id=1                 | id is given twice
          nmae=x                    | Did you mean name?
          id=1 tags=                | No value is given for name, jobs.
          """)
  void argumentsThatDoNotFitAreNamed(String typed, String message) {
    assertThatThrownBy(() -> parse(Mixed.class, List.of(typed.split(" ", -1))))
        .isInstanceOf(BindingException.class)
        .hasMessageContaining(message);
  }

  @Test
  void signatureShowsChoicesAndWhatIsOptional() {
    assertThat(Field.signature(RecordShape.of(Sorted.class).fields()))
        .isEqualTo("order=<up|down> [limit=<int>]");
  }

  @Test
  void choiceIsMadeByNameInAnyCase() {
    assertThat(parse(Sorted.class, List.of("order=Down"))).isEqualTo(new Sorted(Order.DOWN, null));
    assertThatThrownBy(() -> parse(Sorted.class, List.of("order=1")))
        .hasMessage("order must be <up|down>, not \"1\".");
  }

  @Test
  void recordsOwnCheckSpeaksForItself() {
    assertThatThrownBy(() -> parse(Month.class, List.of("month=13")))
        .isInstanceOf(BindingException.class)
        .hasMessage("A year has 12 months.");
  }

  private static <P extends Record> P parse(Class<P> type, List<String> typed) {
    RecordShape<P> shape = RecordShape.of(type);
    return shape.bind(Arguments.parse(shape.fields(), typed));
  }
}
