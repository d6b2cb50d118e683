package org.kithdb.cypher;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.plan.CardinalityProbe;
import org.kithdb.internal.cypher.runtime.Frame;

/** The programs of one layout. A statement has one for each skew of its parameters. */
final class Plans {
  private static final int MOST_STATEMENTS = 1000;
  private static final int MOST_VARIANTS = 16;

  private final Cache<Statement, List<Program>> programs =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().maximumSize(MOST_STATEMENTS).build();

  private Plans() {}

  static Program find(Statement statement, Bound query, Frame frame, boolean optimized) {
    return optimized
        ? frame.graph.layout().attachment(Plans.class, Plans::new).find(statement, query, frame)
        : new Program(query, frame, false, null);
  }

  private Program find(Statement statement, Bound query, Frame frame) {
    List<Program> known = Objects.requireNonNullElse(programs.getIfPresent(statement), List.of());

    Map<CardinalityProbe, Integer> measured = new HashMap<>();
    for (Program program : known) {
      if (program.suitsParameters(frame, measured) && program.suits(frame.graph)) {
        return program;
      }
    }
    var program = new Program(query, frame, true, null);
    programs.put(
        statement,
        Stream.concat(Stream.of(program), known.stream())
            .filter(it -> it.suits(frame.graph))
            .limit(MOST_VARIANTS)
            .toList());
    return program;
  }
}
