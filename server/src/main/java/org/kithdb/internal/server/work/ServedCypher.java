package org.kithdb.internal.server.work;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.Cypher;

/** Cypher, with the procedures of one load. It starts when it is first wanted. */
public final class ServedCypher {
  /** What metrics know every statement by. */
  public static final String NAME = "(cypher)";

  private static final int REMEMBERED_CHARACTERS = 1 << 20;
  private static final int LEAST_WEIGHT = 1000;

  private final Supplier<Cypher> starter;
  private final Cache<String, ServedStatement> statements =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(REMEMBERED_CHARACTERS)
          .<String, ServedStatement>weigher((text, _) -> Math.max(LEAST_WEIGHT, text.length()))
          .build();

  /** Keeps the plugins' class loader open for as long as a statement can reach it. */
  private final Object origin;

  private @Nullable Cypher cypher;

  ServedCypher(Supplier<Cypher> starter, Object origin) {
    this.starter = starter;
    this.origin = origin;
  }

  /** The statement with this text, if it need not be parsed. It suits an event loop. */
  public @Nullable ServedStatement find(String text) {
    return statements.getIfPresent(text);
  }

  /** Parses and checks a statement, which can take too long for an event loop. */
  public ServedStatement prepare(String text) {
    ServedStatement statement = find(text);
    if (statement == null) {
      statement = new ServedStatement(text, cypher().prepare(text), origin);
      statements.put(text, statement);
    }
    return statement;
  }

  private synchronized Cypher cypher() {
    if (cypher == null) {
      cypher = starter.get();
    }
    return cypher;
  }
}
