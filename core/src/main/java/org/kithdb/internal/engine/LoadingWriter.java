package org.kithdb.internal.engine;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.BulkWriter;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.catalog.SingleValuedRelation;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredProperty.Access;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Label;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** One thread's way into a bulk load's columns. */
final class LoadingWriter implements BulkWriter {
  private final Catalog catalog;
  private final Version load;
  private final Slab slab;

  LoadingWriter(Catalog catalog, Version load) {
    this.catalog = catalog;
    this.load = load;
    slab = new Slab(catalog.store().blocks().allocator(true));
  }

  @Override
  public void set(Property property, int row, @Nullable Object value) {
    var column = (StoredProperty) property;
    if (value != null) {
      settable(column, column.access, row).load(row, slab, value);
    }
  }

  @Override
  public void setInt(Property property, int row, int value) {
    settable(property, Access.INT, row).loadNumber(row, value);
  }

  @Override
  public void setLong(Property property, int row, long value) {
    settable(property, Access.LONG, row).loadNumber(row, value);
  }

  @Override
  public void setUtf8(Property property, int row, byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    settable(property, Access.STRING, row).loadBytes(row, slab, bytes, offset, length);
  }

  @Override
  public void setLabel(Label label, int node) {
    settable(((StoredLabel) label).bits, Access.BOOLEAN, node).loadNumber(node, 1);
  }

  @Override
  public void setEnds(Relation relation, int edge, int source, int target) {
    var edges = (ManyValuedRelation) joining(relation, false, source, target);
    requireRow(edges, edge);
    edges.load(edge, source, target);
  }

  @Override
  public boolean link(Relation relation, int source, int target) {
    return ((SingleValuedRelation) joining(relation, true, source, target)).load(source, target);
  }

  private StoredProperty settable(Property property, Access access, int row) {
    StoredProperty column = ((StoredProperty) property).as(access, catalog);
    if (column.isDerived()) {
      throw new SchemaException(column + " cannot be set: it is derived.");
    }
    requireRow(column.table(), row);
    return column;
  }

  private StoredRelation joining(Relation relation, boolean single, int source, int target) {
    var edges = (StoredRelation) relation;
    edges.requireIn(catalog);
    if (edges.isSingle() != single) {
      throw new SchemaException(
          "The edges of %s are added by %s.".formatted(edges, single ? "setEnds" : "link"));
    }
    requireRow(edges.source(), source);
    requireRow(edges.target(), target);
    return edges;
  }

  private void requireRow(StoredTable table, int row) {
    Version.requireLive(load.version);
    if (row < 0 || row >= table.rowLimit(LATEST)) {
      throw new ConstraintException("%s has no row %d. Reserve it first.".formatted(table, row));
    }
  }
}
