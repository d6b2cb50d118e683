package org.kithdb.internal.server.work;

import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.cypher.Statement;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.procedure.Procedure;

/** Cypher, with the procedures of one load. It starts when it is first wanted. */
public final class ServedCypher {
  /** What metrics know every statement by. */
  public static final String NAME = "(cypher)";

  private final List<Procedure<?, ?>> procedures;
  private final LatencyEstimate latency = new LatencyEstimate();

  /** Keeps the plugins' class loader open for as long as a statement can reach it. */
  private final Object origin;

  private @Nullable Cypher cypher;

  ServedCypher(List<Procedure<?, ?>> procedures, Object origin) {
    this.procedures = procedures;
    this.origin = origin;
  }

  /**
   * Parses and checks a statement, which can take too long for an event loop. Its answer counts
   * against the statements' memory until {@code encoder} returns.
   */
  public <T> Work<T> work(
      String text,
      Map<String, ? extends @Nullable Object> parameters,
      Limits limits,
      BiFunction<Answer, ResultBuffers, T> encoder) {
    Statement statement = cypher().prepare(text);
    QueryOptions options = QueryOptions.defaults().withMemoryLimit(limits.queryBytes());
    return new Work<>(
        NAME,
        statement.writes(),
        latency,
        tx -> {
          try (var buffers = new ResultBuffers(tx, limits)) {
            return statement.run(
                tx,
                parameters,
                options,
                result ->
                    encoder.apply(
                        new Answer(statement, result, GraphReader.of(tx).schema().graphId()),
                        buffers));
          } finally {
            Reference.reachabilityFence(origin);
          }
        });
  }

  private synchronized Cypher cypher() {
    if (cypher == null) {
      cypher = Cypher.of(procedures);
    }
    return cypher;
  }
}
