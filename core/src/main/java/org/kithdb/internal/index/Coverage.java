package org.kithdb.internal.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Scope;

/**
 * The rows that a scope stands for, and their values. It goes by names alone, so it needs no word
 * of a new table, a rewritten property or a moved edge.
 *
 * @param exempt a table that keeps the rule by itself, if there is one
 */
record Coverage(Catalog catalog, Scope scope, @Nullable StoredNodes exempt) {
  private static final int SCANNED_AT_ONCE = 256;

  StoredTable table(long id) {
    return catalog.table(Ids.table(id));
  }

  /** Whether any row of a table could bear the label or have the type. */
  boolean reaches(StoredTable table, long commit) {
    return switch (table) {
      case StoredNodes nodes ->
          !scope.onEdges() && nodes.labelPredicate(scope.label(), commit) != null;
      case StoredRelation relation ->
          scope.onEdges() && relation.nameAt(commit).equals(scope.label());
      case SharedEdges _ -> scope.onEdges();
    };
  }

  /**
   * Whether a row that exists, in a table that this {@link #reaches}, has the label or the type.
   */
  boolean includes(StoredTable table, int row, long commit, long version) {
    return switch (table) {
      case StoredNodes nodes -> {
        LabelPredicate label = nodes.labelPredicate(scope.label(), commit);
        yield label != null && label.test(row, version);
      }
      case StoredRelation _ -> true;
      case SharedEdges shared ->
          shared.type(shared.tripleOf(row, version)).nameAt(commit).equals(scope.label());
    };
  }

  /** A new list of a row's values for the properties. */
  List<@Nullable Object> values(StoredTable table, int row, long commit, long version) {
    return values(scope.properties(), table, row, commit, version);
  }

  static List<@Nullable Object> values(
      List<String> properties, StoredTable table, int row, long commit, long version) {
    List<@Nullable Object> values = new ArrayList<>(properties.size());
    for (String name : properties) {
      StoredProperty property = table.findProperty(name, commit);
      values.add(property == null ? null : property.get(row, version));
    }
    return values;
  }

  /** Visits every row that it includes, but for the exempt table's. */
  void forEach(long commit, long version, ObjIntConsumer<StoredTable> visitor) {
    var schema = new SchemaView(catalog, () -> commit);
    if (scope.onEdges()) {
      schema
          .ownRelations(scope.label())
          .forEach(edges -> forEachEdge(edges, commit, version, visitor));
      if (schema.sharedType(scope.label()) != null) {
        forEachEdge(requireNonNull(schema.sharedEdges()), commit, version, visitor);
      }
      return;
    }
    int[] rows = new int[SCANNED_AT_ONCE];
    for (LabelPredicate label : schema.labelled(scope.label())) {
      int count = label.table().equals(exempt) ? 0 : label.scan(0, rows, version);
      for (; count > 0; count = label.scan(rows[count - 1] + 1, rows, version)) {
        for (int i = 0; i < count; i++) {
          visitor.accept(label.table(), rows[i]);
        }
      }
    }
  }

  private void forEachEdge(
      StoredTable edges, long commit, long version, ObjIntConsumer<StoredTable> visitor) {
    for (int row = 0, limit = edges.rowLimit(version); row < limit; row++) {
      if (edges.exists(row, version) && includes(edges, row, commit, version)) {
        visitor.accept(edges, row);
      }
    }
  }
}
