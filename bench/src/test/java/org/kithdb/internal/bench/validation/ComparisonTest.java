package org.kithdb.internal.bench.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.bench.validation.Comparison.difference;
import static org.kithdb.internal.snb.interactive.Operation.IC12;
import static org.kithdb.internal.snb.interactive.Operation.IC14;
import static org.kithdb.internal.snb.interactive.Operation.IC4;
import static org.kithdb.internal.snb.interactive.Operation.IC7;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.snb.interactive.Ic12;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Ic4;
import org.kithdb.internal.snb.interactive.Ic7;

class ComparisonTest {
  private static final Ic4.Row A = new Ic4.Row("A", 1);
  private static final Ic4.Row B = new Ic4.Row("B", 1);

  @Test
  void rowsMustComeInOrder() {
    assertThat(difference(IC4, List.of(A, B), List.of(B, A)))
        .contains("row 1, tagName: expected \"A\" but got \"B\"");
  }

  @Test
  void missingAndExtraRowsAreShown() {
    String row = "{\"tagName\":\"B\",\"postCount\":1}";
    assertThat(difference(IC4, List.of(A, B), List.of(A)))
        .contains("expected 2 rows but got 1; row 2 is missing: " + row);
    assertThat(difference(IC4, List.of(A), List.of(A, B)))
        .contains("expected 1 rows but got 2; row 2 is extra: " + row);
  }

  @Test
  void nullIsNotTheEmptyString() {
    assertThat(difference(IC4, List.of(new Ic4.Row(null, 1)), List.of(new Ic4.Row("", 1))))
        .contains("row 1, tagName: expected null but got \"\"");
  }

  @Test
  void tagNamesMayComeInAnyOrderButNotRepeat() {
    assertThat(difference(IC12, expert("A", "B"), expert("B", "A"))).isEmpty();
    assertThat(difference(IC12, expert("A", "B"), expert("A", "B", "B"))).isPresent();
  }

  @Test
  void likeLatencyMayBeOffByOneMinuteOnly() {
    assertThat(difference(IC7, like(5), like(6))).isEmpty();
    assertThat(difference(IC7, like(5), like(3))).isPresent();
  }

  @Test
  void onlyPathsOfEqualWeightMayChangePlaces() {
    var heavy = new Ic14.Row(List.of(1L, 2L, 9L), 1.5);
    var light = new Ic14.Row(List.of(1L, 3L, 9L), 0);
    var alsoLight = new Ic14.Row(List.of(1L, 4L, 9L), 0);
    var backwards = new Ic14.Row(List.of(9L, 4L, 1L), 0);
    List<Ic14.Row> expected = List.of(heavy, light, alsoLight);

    assertThat(difference(IC14, expected, List.of(heavy, alsoLight, light))).isEmpty();
    assertThat(difference(IC14, expected, List.of(light, heavy, alsoLight))).isPresent();
    assertThat(difference(IC14, expected, List.of(heavy, light, backwards))).isPresent();
  }

  private static List<Ic12.Row> expert(String... tags) {
    return List.of(new Ic12.Row(1, "Ada", "Li", List.of(tags), 1));
  }

  private static List<Ic7.Row> like(int minutes) {
    return List.of(new Ic7.Row(1, "Ada", "Li", 2, 3, "text", minutes, true));
  }
}
