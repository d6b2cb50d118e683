package org.kithdb.internal.server.neo4j;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Listing;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.parse.Parser;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.QueryException;

/**
 * The database that clients ask about the server. It has no data of its own, so its statements run
 * in the graph's transactions like any others, and only those that cannot see the graph get there.
 */
final class SystemDatabase {
  static final String NAME = "system";

  private static final Set<String> PROCEDURES =
      Set.of(
          Listing.DATABASES.procedure(),
          Listing.USER.procedure(),
          Listing.PROCEDURES.procedure(),
          Listing.FUNCTIONS.procedure(),
          Listing.TRANSACTIONS.procedure(),
          Listing.TERMINATIONS.procedure(),
          "db.ping",
          "dbms.components",
          "dbms.showCurrentUser");

  private SystemDatabase() {}

  /** Refuses a statement that could read or change the graph. It parses, so it is slow. */
  static void admit(String text, Map<String, @Nullable Object> parameters) {
    Parsed parsed = Parser.parse(text);
    if (parsed.command() != null
        || !parsed.query().branches().stream().flatMap(List::stream).allMatch(it -> isAllowed(it))
        || hasEntity(parameters)) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          "NotAllowedOnSystem",
          "The database system has no graph. It answers only questions about the server, such as"
              + " SHOW DATABASES, SHOW CURRENT USER and CALL dbms.components(). Send this statement"
              + " to the database neo4j, or name none.");
    }
  }

  private static boolean isAllowed(Clause clause) {
    return switch (clause) {
      case Clause.Call it ->
          PROCEDURES.contains(it.procedure())
              && arePlain(Objects.requireNonNullElse(it.arguments(), List.of()))
              && arePlain(Expr.present(it.where()));
      case Clause.Unwind it -> arePlain(List.of(it.list()));
      case Clause.With it -> isAllowed(it.projection()) && arePlain(Expr.present(it.where()));
      case Clause.Return it -> isAllowed(it.projection());
      default -> false;
    };
  }

  private static boolean isAllowed(Clause.Projection projection) {
    return arePlain(projection.items().stream().map(Clause.Item::value).toList())
        && arePlain(projection.order().stream().map(Step.SortKey::value).toList())
        && arePlain(Expr.present(projection.skip(), projection.limit()));
  }

  private static boolean arePlain(List<Expr> expressions) {
    return expressions.stream().noneMatch(it -> it.contains(SystemDatabase::mayMatch));
  }

  /** Lists what is harmless, so that a new kind of pattern or subquery is refused. */
  private static boolean mayMatch(Expr part) {
    return switch (part) {
      case Expr.Name _,
          Expr.Parameter _,
          Expr.MapProjection _,
          Expr.ExtendedCase _,
          Expr.CaseSubject _ ->
          false;
      default -> part instanceof Expr.Unbound;
    };
  }

  /** A node or an edge that comes as a parameter is looked up in the graph. */
  private static boolean hasEntity(@Nullable Object value) {
    return switch (value) {
      case NodeValue _, EdgeValue _ -> true;
      case List<?> list -> list.stream().anyMatch(SystemDatabase::hasEntity);
      case Map<?, ?> map -> map.values().stream().anyMatch(SystemDatabase::hasEntity);
      case null, default -> false;
    };
  }
}
