package org.kithdb.cypher;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.bind.Binder;
import org.kithdb.internal.cypher.call.Calls;
import org.kithdb.internal.cypher.parse.Parser;
import org.kithdb.internal.cypher.show.Show;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Procedures;

/**
 * Compiles statements that may call a set of procedures. It serves any number of threads and
 * databases, and remembers the statements that it was given most.
 *
 * {@snippet :
 * Statement friends = Cypher.standard().prepare("MATCH (:Person {name: $name})--(f) RETURN f.name");
 * QueryResult result = db.read(tx -> friends.run(tx, Map.of("name", "Ada")));
 * }
 */
public final class Cypher {
  private static final int REMEMBERED_CHARACTERS = 2 << 20;
  private static final int LEAST_WEIGHT = 1000;

  private static final class Standard {
    static final Cypher INSTANCE = of(Procedures.load(Cypher.class.getClassLoader()).all());
  }

  private final Map<String, Callable> procedures = new LinkedHashMap<>();
  private final List<String> procedureNames;
  private final Cache<String, Statement> statements =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(REMEMBERED_CHARACTERS)
          .<String, Statement>weigher((text, _) -> Math.max(LEAST_WEIGHT, text.length()))
          .build();

  Cypher(Collection<? extends Callable> callables) {
    Stream.concat(Calls.builtIn().stream(), callables.stream())
        .forEach(callable -> procedures.put(callable.name(), callable));
    procedureNames = List.copyOf(procedures.keySet());
    // Some clauses are calls too, by names that have a space.
    Show.all(List.copyOf(procedures.values())).forEach(it -> procedures.put(it.name(), it));
  }

  /** With the procedures on the class path. This is what {@link ReadTx#query} uses. */
  public static Cypher standard() {
    return Standard.INSTANCE;
  }

  /** With these procedures, besides those that describe the schema. */
  public static Cypher of(Collection<? extends Procedure<?, ?>> procedures) {
    return new Cypher(procedures.stream().map(Calls::adapt).toList());
  }

  /** The names that CALL knows. */
  public List<String> procedureNames() {
    return procedureNames;
  }

  /**
   * Parses and checks one statement.
   *
   * @throws org.kithdb.query.QueryException naming the line and column of a mistake
   */
  public Statement prepare(String text) {
    Statement statement = statements.getIfPresent(text);
    if (statement == null) {
      Parsed parsed = Parser.parse(text);
      statement = new Statement(parsed, Binder.bind(parsed.query(), parsed.source(), procedures));
      statements.put(text, statement);
    }
    return statement;
  }
}
