package org.kithdb.internal.cli.copy;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.kithdb.Database;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.Statement;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.query.QueryException;

/** An index or a constraint of the source, with the statement that the source gives for it. */
record SchemaRule(boolean isConstraint, String name, String createStatement) {
  /** Kith has one kind of index where Neo4j has range indexes and point indexes. */
  private static final Set<String> TWINS =
      Set.of("IndexAlreadyExists", "ConstraintAlreadyExists", "EquivalentSchemaRuleAlreadyExists");

  /** Creates it in a transaction of its own, or says why Kith cannot. */
  Optional<String> createIn(Database database) {
    try {
      Statement statement = Cypher.standard().prepare(createStatement);
      // Another server wrote this text, so it is held to what was asked for.
      if (!statement.changesSchema()) {
        return Optional.of("The source gave no statement that creates it.");
      }
      database.update(tx -> statement.run(tx, Map.of()));
      return Optional.empty();
    } catch (QueryException | SchemaException | ConstraintException refusal) {
      if (refusal instanceof QueryException it && TWINS.contains(it.detail())) {
        return Optional.of("Another index on the same properties serves for both in Kith.");
      }
      String reason = String.valueOf(refusal.getMessage()).lines().findFirst().orElse("");
      return Optional.of(reason.replaceFirst("^Line \\d+, column \\d+: ", ""));
    }
  }

  @Override
  public String toString() {
    return (isConstraint ? "constraint " : "index ") + name;
  }
}
