package org.kithdb.internal.cypher.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kithdb.ReadTx;

/** Runs statements in each {@link Variant}, and fails with all it takes to repeat a difference. */
final class Referee {
  private String setting;
  private int runs;
  private int withRows;
  private int outOfMemory;

  /** Names the graph that the next statements run on. */
  void enter(long seed, Object graph) {
    setting = "-Dcypher.seed=" + seed + ", graph " + graph;
  }

  /** Compares all the variants, and returns the closures' answer for each set of parameters. */
  List<Answer> compare(ReadTx tx, Query query) {
    List<Answer> expected = run(Variant.CLOSURES, tx, query);
    for (Variant variant : Variant.values()) {
      if (variant != Variant.CLOSURES) {
        check(variant, tx, query, expected, variant.isExact());
      }
    }
    for (Answer answer : expected) {
      runs++;
      // A count of nothing is a row too, but shows as little as none.
      withRows += answer.rows().isEmpty() || isZeros(answer.rows()) ? 0 : 1;
    }
    return expected;
  }

  private static boolean isZeros(List<? extends List<?>> rows) {
    return rows.size() == 1 && rows.getFirst().stream().allMatch(it -> it == null || it.equals(0L));
  }

  void check(Variant variant, ReadTx tx, Query query, List<Answer> expected, boolean exactly) {
    List<Answer> answers = run(variant, tx, query);
    for (int i = 0; i < answers.size(); i++) {
      Answer actual = answers.get(i);
      if (Variant.OUT_OF_MEMORY.equals(actual.error())) {
        outOfMemory++;
        continue;
      }
      Optional<String> difference =
          exactly
              ? expected.get(i).exactDifference(actual)
              : expected.get(i).difference(actual, query);
      if (difference.isPresent()) {
        throw new AssertionError(report(variant, tx, query, i, difference.get()));
      }
    }
  }

  List<Answer> run(Variant variant, ReadTx tx, Query query) {
    List<Answer> answers = new ArrayList<>();
    for (Map<String, Object> parameters : query.parameterSets()) {
      try {
        answers.add(variant.run(tx, query.text(), parameters));
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw new AssertionError(report(variant, tx, query, answers.size(), e.toString()), e);
      }
    }
    return answers;
  }

  String report(Variant variant, ReadTx tx, Query query, int run, String difference) {
    Map<String, Object> parameters = query.parameterSets().get(run);
    return "%s, variant %s\n%s\nparameters %s (run %d of %s)\n%s\nplan:\n%s%s"
        .formatted(
            setting,
            variant,
            query.text(),
            parameters,
            run + 1,
            query.parameterSets(),
            difference,
            variant.plan(tx, query.text(), parameters),
            variant == Variant.AS_WRITTEN
                ? "optimized plan:\n" + Variant.CLOSURES.plan(tx, query.text(), parameters)
                : "");
  }

  double shareWithRows() {
    return (double) withRows / runs;
  }

  double shareOutOfMemory() {
    return (double) outOfMemory / runs;
  }
}
