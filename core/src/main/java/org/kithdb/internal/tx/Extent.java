package org.kithdb.internal.tx;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Owner;

/**
 * The rows of one table that bear a label, or have a type.
 *
 * @param isHome whether the table is named for the label or the type, and so holds its declarations
 * @param covers whether a row exists, and is one of them
 */
record Extent(StoredTable table, boolean isHome, IntPredicate covers) {
  /** One for each table that has ever held any of an owner's nodes or edges. */
  static List<Extent> of(SchemaView schema, Owner owner) {
    var extents = new ArrayList<Extent>();
    if (owner.isLabel()) {
      for (LabelPredicate label : schema.labelled(owner.name())) {
        StoredNodes table = label.table();
        extents.add(
            new Extent(
                table, !label.when(), row -> table.exists(row, LATEST) && label.test(row, LATEST)));
      }
      return extents;
    }
    for (StoredRelation relation : schema.ownRelations(owner.name())) {
      extents.add(new Extent(relation, true, edge -> relation.exists(edge, LATEST)));
    }
    EdgeType type = schema.sharedType(owner.name());
    SharedEdges shared = schema.sharedEdges();
    if (type != null && shared != null) {
      extents.add(
          new Extent(
              shared,
              false,
              edge ->
                  shared.exists(edge, LATEST)
                      && shared.type(shared.tripleOf(edge, LATEST)) == type));
    }
    return extents;
  }

  /** Ascending. */
  int[] rows() {
    return allRows().filter(covers).toArray();
  }

  /** The table's property of a name, whichever rows have values for it. */
  @Nullable StoredProperty property(String name) {
    return table.findProperty(name, Long.MAX_VALUE);
  }

  /** Its rows that have a value. */
  IntStream holders(@Nullable StoredProperty property) {
    return property == null
        ? IntStream.empty()
        : allRows().filter(row -> !property.isNull(row, LATEST) && covers.test(row));
  }

  /** The table's other rows that have a value, which an alteration must leave as they are. */
  IntStream bystanders(StoredProperty property) {
    return allRows().filter(row -> !property.isNull(row, LATEST) && !covers.test(row));
  }

  private IntStream allRows() {
    return IntStream.range(0, table.rowLimit(LATEST));
  }
}
