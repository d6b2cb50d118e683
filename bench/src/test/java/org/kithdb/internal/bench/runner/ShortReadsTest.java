package org.kithdb.internal.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Operation;

class ShortReadsTest {
  /** The chance of each round, times the mean of a round's three or four reads. */
  static final double MEAN_CHAIN =
      (1 + 0.8 + 0.8 * 0.6 + 0.8 * 0.6 * 0.4 + 0.8 * 0.6 * 0.4 * 0.2) * 3.5;

  private final List<Record> calls = new ArrayList<>();
  private final List<Operation> operations = new ArrayList<>();
  private final ShortReads chains = new ShortReads(1);

  @Test
  void chainsDissipateAndFavourNeitherKind() {
    int count = 20_000;
    for (int chain = 0; chain < count; chain++) {
      follow(Collections.nCopies(20, row(1)));
    }

    assertThat((double) calls.size() / count).isCloseTo(MEAN_CHAIN, withinPercentage(1));
    assertThat(Collections.frequency(operations, Operation.IS1))
        .isCloseTo(Collections.frequency(operations, Operation.IS7), withinPercentage(2));
  }

  @Test
  void eachReadUsesUpAnIdAndTheChainEndsWithoutOne() {
    follow(List.of(row(7), row(8)));

    assertThat(calls).containsExactly(new Is1.Parameters(7), new Is2.Parameters(8));
  }

  private void follow(List<? extends Record> rows) {
    for (Read read = chains.first(rows); read != null; read = chains.next(List.of())) {
      operations.add(read.operation());
      calls.add(read.parameters());
    }
  }

  private static Ic2.Row row(long person) {
    return new Ic2.Row(person, "Ada", "Li", 100, "text", 0);
  }
}
