package org.kithdb.internal.cypher.update;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Unique;

/** The result of SHOW, under the column names that Neo4j's clients read. */
final class SchemaListing {
  private static final List<String> CONSTRAINT_COLUMNS =
      List.of("name", "type", "entityType", "labelsOrTypes", "properties");
  private static final List<String> INDEX_COLUMNS =
      Stream.concat(CONSTRAINT_COLUMNS.stream(), Stream.of("state", "owningConstraint")).toList();

  private SchemaListing() {}

  /** A constraint is also listed as an index, since it serves as one. */
  static QueryResult of(SchemaCommand.Subject subject, List<IndexDeclaration> known) {
    boolean indexes = subject == SchemaCommand.Subject.INDEX;
    List<String> columns = indexes ? INDEX_COLUMNS : CONSTRAINT_COLUMNS;
    List<List<@Nullable Object>> rows =
        known.stream()
            .filter(it -> indexes || it instanceof Unique)
            .sorted(Comparator.comparing(IndexDeclaration::name))
            .map(it -> row(it, indexes ? "RANGE" : "UNIQUENESS").subList(0, columns.size()))
            .toList();
    return new QueryResult(columns, rows, Changes.NONE, List.of(), List.of());
  }

  private static List<@Nullable Object> row(IndexDeclaration it, String type) {
    return Arrays.<@Nullable Object>asList(
        it.name(),
        type,
        "NODE",
        List.of(it.label()),
        List.of(it.property()),
        "ONLINE",
        it instanceof Unique ? it.name() : null);
  }
}
