package org.kithdb.cypher;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.bind.Binder;
import org.kithdb.internal.cypher.call.Calls;
import org.kithdb.internal.cypher.load.ImportPolicy;
import org.kithdb.internal.cypher.load.LoadCsv;
import org.kithdb.internal.cypher.parse.Parser;
import org.kithdb.internal.cypher.search.SearchProcedures;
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
  private final List<Callable> own;
  private final List<String> procedureNames;
  private final Cache<String, Statement> statements =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(REMEMBERED_CHARACTERS)
          .<String, Statement>weigher((text, _) -> Math.max(LEAST_WEIGHT, text.length()))
          .build();

  Cypher(Collection<? extends Callable> callables) {
    this(callables, ImportPolicy.NOTHING);
  }

  private Cypher(Collection<? extends Callable> callables, ImportPolicy imports) {
    own = List.copyOf(callables);
    Stream.of(
            Calls.builtIn(), SearchProcedures.all(), List.of(new PeriodicIterate.Signature()), own)
        .flatMap(List::stream)
        .forEach(callable -> procedures.put(callable.name(), callable));
    procedureNames = List.copyOf(procedures.keySet());
    // Some clauses are calls too, by names that have a space.
    Stream.concat(Show.all(List.copyOf(procedures.values())), Stream.of(new LoadCsv(imports)))
        .forEach(clause -> procedures.put(clause.name(), clause));
  }

  /** With the procedures on the class path. This is what {@link ReadTx#query} uses. */
  public static Cypher standard() {
    return Standard.INSTANCE;
  }

  /** With these procedures, besides those that describe the schema. */
  public static Cypher of(Collection<? extends Procedure<?, ?>> procedures) {
    return new Cypher(procedures.stream().map(Calls::adapt).toList());
  }

  /**
   * The same, with a {@code LOAD CSV} that may read the files inside a folder, and the URLs of some
   * hosts. Otherwise it may read nothing.
   *
   * @param folder null for no files
   * @param hosts each such as {@code example.org} or {@code localhost:8080}
   */
  public Cypher withImports(@Nullable Path folder, Collection<String> hosts) {
    return new Cypher(own, new ImportPolicy(folder, Set.copyOf(hosts)));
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
      statement = compile(Parser.parse(text));
      statements.put(text, statement);
    }
    return statement;
  }

  private Statement compile(Parsed parsed) {
    boolean isBatched = BatchPlan.isNeededFor(parsed.query());
    Clause.Query query =
        isBatched ? BatchPlan.uncut(parsed.query(), parsed.source()) : parsed.query();
    Bound bound = Binder.bind(query, parsed.source(), procedures);
    BatchPlan batches = isBatched ? new BatchPlan(parsed, procedures, this) : null;
    return new Statement(
        parsed.mode(), parsed.command(), bound, batches, parsed.managesTransactions());
  }
}
