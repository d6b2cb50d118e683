package org.kithdb.internal.cypher.random;

import java.util.List;
import java.util.Map;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.Cyphers;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.runtime.Tuning;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;

/** The ways to run a statement. The others are compared with {@link #CLOSURES}. */
enum Variant {
  CLOSURES(tuned(Long.MAX_VALUE, Long.MAX_VALUE, 65_536)),
  GENERATED(tuned(0, Long.MAX_VALUE, 65_536)),
  TWO_THREADS_SMALL_WAVES(tuned(0, 0, 7)),
  TWO_THREADS(tuned(0, 0, 65_536)),
  /** It may run out of memory, and what it spills may come back in another order. */
  LITTLE_MEMORY(QueryOptions.defaults().withMemoryLimit(1 << 20)),
  AS_WRITTEN(tuned(Long.MAX_VALUE, Long.MAX_VALUE, 65_536).withOptimizer(false));

  static final String OUT_OF_MEMORY = "LIMIT";

  @SuppressWarnings("ImmutableEnumChecker")
  private final QueryOptions options;

  Variant(QueryOptions options) {
    this.options = options;
  }

  /** Whether it must give just what the closures do, in their order and with their rounding. */
  boolean isExact() {
    return this != LITTLE_MEMORY && this != AS_WRITTEN;
  }

  /** Anything thrown but a statement's own error is a fault, which the caller reports. */
  Answer run(ReadTx tx, String text, Map<String, Object> parameters) {
    try {
      QueryResult result = Cypher.standard().prepare(text).run(tx, parameters, options);
      return Answer.of(result.rows(), result.changes());
    } catch (QueryException e) {
      return switch (e.kind()) {
        case TYPE, ARITHMETIC -> Answer.failure(e.kind().name(), e.getMessage());
        default -> throw e;
      };
    } catch (LimitException e) {
      if (this != LITTLE_MEMORY) {
        throw e;
      }
      return Answer.failure(OUT_OF_MEMORY, e.getMessage());
    }
  }

  String plan(ReadTx tx, String text, Map<String, Object> parameters) {
    try {
      return show(
          Cypher.standard().prepare("EXPLAIN " + text).run(tx, parameters, options).plan(), "  ");
    } catch (RuntimeException e) {
      return "  none: " + e;
    }
  }

  private static String show(List<PlanStep> plan, String indent) {
    var text = new StringBuilder();
    for (PlanStep step : plan) {
      text.append(indent).append(step.operator()).append(' ').append(step.details()).append('\n');
      text.append(show(step.inner(), indent + "  "));
    }
    return text.toString();
  }

  private static QueryOptions tuned(long rows, long nanos, int waveRows) {
    return Cyphers.tuned(QueryOptions.defaults(), new Tuning(rows, nanos, waveRows));
  }
}
