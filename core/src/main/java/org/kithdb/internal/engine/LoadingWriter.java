package org.kithdb.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import org.kithdb.internal.value.JavaValues;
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
    if (value != null) {
      StoredProperty column = settable(property, row);
      Object stored = JavaValues.toStored(value);
      column.requireFits(row, stored);
      column.storage.load(row, slab, column.coerce(stored));
    }
  }

  @Override
  public void setInt(Property property, int row, int value) {
    if (isColumnFor(property, Access.INT)) {
      settable(property, row).storage.loadNumber(row, value);
    } else {
      set(property, row, value);
    }
  }

  @Override
  public void setLong(Property property, int row, long value) {
    if (isColumnFor(property, Access.LONG)) {
      settable(property, row).storage.loadNumber(row, value);
    } else {
      set(property, row, value);
    }
  }

  @Override
  public void setUtf8(Property property, int row, byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (isColumnFor(property, Access.STRING)) {
      settable(property, row).storage.loadUtf8(row, slab, bytes, offset, length);
    } else {
      set(property, row, new String(bytes, offset, length, UTF_8));
    }
  }

  @Override
  public void setLabel(Label label, int node) {
    settable(((StoredLabel) label).marks(), node).storage.load(node, slab, true);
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

  private static boolean isColumnFor(Property property, Access access) {
    var column = (StoredProperty) property;
    if (column.packingFor(access) != null) {
      return true;
    }
    column.requireAccess(access);
    return false;
  }

  private StoredProperty settable(Property property, int row) {
    var column = (StoredProperty) property;
    column.requireIn(catalog, 0);
    if (column.isDerived()) {
      throw new SchemaException(column + " cannot be set: it is derived.");
    }
    requireRow(column.table(), row);
    return column;
  }

  private StoredRelation joining(Relation relation, boolean single, int source, int target) {
    var edges = (StoredRelation) relation;
    edges.requireIn(catalog, 0);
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
