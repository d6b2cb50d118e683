package org.kithdb.internal.cypher.update;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Key;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;

/** The result of SHOW, with the names of columns and types that Neo4j's clients read. */
final class SchemaListing {
  private static final List<String> INDEX_COLUMNS =
      List.of(
          "name", "type", "entityType", "labelsOrTypes", "properties", "state", "owningConstraint");
  private static final List<String> CONSTRAINT_COLUMNS =
      List.of(
          "name",
          "type",
          "entityType",
          "labelsOrTypes",
          "properties",
          "ownedIndex",
          "propertyType");

  private SchemaListing() {}

  /** A constraint that keeps an index is listed as both. */
  static QueryResult of(SchemaCommand.Show show, List<Rule> known) {
    boolean indexes = show.subject() == SchemaCommand.Subject.INDEX;
    List<List<@Nullable Object>> rows =
        known.stream()
            .filter(it -> indexes ? it instanceof IndexDeclaration : !(it instanceof Index))
            .filter(it -> show.type() == null || indexType(it).equals(show.type()))
            .sorted(Comparator.comparing(Rule::name))
            .map(indexes ? SchemaListing::asIndex : SchemaListing::asConstraint)
            .toList();
    return new QueryResult(
        indexes ? INDEX_COLUMNS : CONSTRAINT_COLUMNS, rows, Changes.NONE, List.of(), List.of());
  }

  private static String indexType(Rule rule) {
    return rule instanceof Index index && index.text() ? "TEXT" : "RANGE";
  }

  private static List<@Nullable Object> asIndex(Rule rule) {
    return row(rule, indexType(rule), "ONLINE", rule instanceof Index ? null : rule.name());
  }

  private static List<@Nullable Object> asConstraint(Rule rule) {
    String entity = entityType(rule);
    return switch (rule) {
      case Unique _ ->
          row(
              rule,
              rule.scope().onEdges() ? entity + "_UNIQUENESS" : "UNIQUENESS",
              rule.name(),
              null);
      case Key _ -> row(rule, entity + "_KEY", rule.name(), null);
      case Required _ -> row(rule, entity + "_PROPERTY_EXISTENCE", null, null);
      case Typed typed -> row(rule, entity + "_PROPERTY_TYPE", null, typed.type().toString());
      case Index _ -> throw new IllegalArgumentException(rule + " is no constraint");
    };
  }

  private static String entityType(Rule rule) {
    return rule.scope().onEdges() ? "RELATIONSHIP" : "NODE";
  }

  private static List<@Nullable Object> row(
      Rule rule, String type, @Nullable String sixth, @Nullable String seventh) {
    Scope scope = rule.scope();
    return Arrays.<@Nullable Object>asList(
        rule.name(),
        type,
        entityType(rule),
        List.of(scope.label()),
        scope.properties(),
        sixth,
        seventh);
  }
}
