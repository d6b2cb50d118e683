package org.kithdb.internal.index;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Scope;

/** The refusals of constraints. Clients of Neo4j look for its words in them, so they have those. */
final class Violations {
  private Violations() {}

  static ConstraintException duplicate(
      Coverage coverage, long holder, List<@Nullable Object> values) {
    Scope scope = coverage.scope();
    String pairs =
        IntStream.range(0, values.size())
            .mapToObj(i -> "`%s` = %s".formatted(scope.properties().get(i), literal(values.get(i))))
            .collect(Collectors.joining(", "));
    return new ConstraintException(
        "%s already exists with %s and %s %s. %s is unique: use another value, or update that %s."
            .formatted(
                entity(coverage.table(holder), Ids.row(holder), LATEST),
                label(scope),
                values.size() == 1 ? "property" : "properties",
                pairs,
                scope,
                scope.onEdges() ? "relationship" : "node"));
  }

  static ConstraintException missing(
      Scope scope, StoredTable table, int row, List<@Nullable Object> values, long version) {
    return new ConstraintException(
        "%s with %s must have the property `%s`. Give it a value."
            .formatted(
                entity(table, row, version),
                label(scope),
                scope.properties().get(values.indexOf(null))));
  }

  static ConstraintException notUnique(
      Coverage coverage, long first, long second, List<@Nullable Object> values, long version) {
    return new ConstraintException(
        "%s cannot be unique: %s and %s both have %s. Change one of them."
            .formatted(
                coverage.scope(),
                describe(coverage.table(first), Ids.row(first), version),
                describe(coverage.table(second), Ids.row(second), version),
                values.stream().map(Values::quote).collect(Collectors.joining(", "))));
  }

  private static String describe(StoredTable table, int row, long version) {
    return table instanceof StoredNodes nodes && version == LATEST
        ? nodes.describe(row)
        : entity(table, row, version);
  }

  private static String entity(StoredTable table, int row, long version) {
    long id = table.publicId(table.idOf(row, version), version);
    return (table instanceof StoredNodes ? "Node(" : "Relationship(") + id + ")";
  }

  private static String label(Scope scope) {
    return (scope.onEdges() ? "type `" : "label `") + scope.label() + "`";
  }

  private static String literal(@Nullable Object value) {
    String quoted = Values.quote(value);
    return value instanceof String ? "'" + quoted.substring(1, quoted.length() - 1) + "'" : quoted;
  }
}
