package org.kithdb.internal.catalog;

import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** A property of one table: its name and type, its column, and what finds rows by it. */
public final class StoredProperty extends Element implements Property {
  /** Why a column exists. Only a plain one can be set to null. */
  public enum Role {
    PLAIN,
    KEY,
    LABEL,
    DERIVED
  }

  /** Which of a transaction's typed accessors reads it. */
  public enum Access {
    BOOLEAN,
    INT,
    LONG,
    DOUBLE,
    STRING,
    OBJECT
  }

  public final Column column;
  public final Role role;
  public final Access access;
  public final Cells values;

  private final StoredTable table;
  private final PropertyColumn storage;

  /** Those that were dropped too, for older snapshots. */
  private volatile List<IndexLookup> indexes = List.of();

  private boolean unique;

  StoredProperty(Catalog catalog, StoredTable table, Column column, Role role) {
    super(catalog);
    this.table = table;
    this.column = column;
    this.role = role;
    access =
        switch (column.type()) {
          case BOOLEAN -> Access.BOOLEAN;
          case INT, DATE -> Access.INT;
          case LONG, DATETIME -> Access.LONG;
          case DOUBLE -> Access.DOUBLE;
          case STRING -> Access.STRING;
          case LIST, ANY -> Access.OBJECT;
        };
    storage = newStorage();
    values = storage.cells;
  }

  private PropertyColumn newStorage() {
    if (Values.isNumber(type())) {
      Cells numbers = cells("values", NumberColumn.widthOf(type()));
      Cells present = role == Role.PLAIN ? cells("present", Cells.Width.BIT) : null;
      return new NumberColumn(type(), table, numbers, present);
    }
    return column.dictionary()
        ? new DictionaryColumn(
            cells("values", Cells.Width.INT), new Dictionary(store, storageName("words"), this))
        : new BlobColumn(store, cells("values", Cells.Width.LONG), type() == Type.STRING);
  }

  /** Checks that it is this catalog's, and that an accessor of this kind fits it. */
  public StoredProperty as(Access wanted, Catalog expected) {
    requireIn(expected);
    if (access != wanted) {
      throw new SchemaException(
          "%s holds %s values, so it cannot be used as %s.".formatted(this, type(), wanted));
    }
    return this;
  }

  public boolean isNumber() {
    return storage instanceof NumberColumn;
  }

  public boolean isNull(int row, long version) {
    return storage.isNull(row, version);
  }

  public @Nullable Object get(int row, long version) {
    return storage.get(row, version);
  }

  public @Nullable String string(int row, long version, byte[] buffer) {
    return ((BytesColumn) storage).string(row, version, buffer);
  }

  byte[] bytes(int row, long version) {
    return ((BlobColumn) storage).bytes(row, version);
  }

  /** The stored form of a value, for a property that {@link #isNumber}. */
  public long toNumber(Object value) {
    return Values.toNumber(type(), value).orElseThrow(() -> misfit(value));
  }

  /** The stored form of a value, for any other property. */
  public byte[] toBytes(Object value) {
    byte[] bytes;
    if (type() == Type.STRING && value instanceof String text) {
      bytes = Values.utf8(text);
    } else if (type() == Type.ANY || (type() == Type.LIST && value instanceof List)) {
      bytes = ValueCodec.encode(value);
    } else {
      throw misfit(value);
    }
    requireLength(bytes.length);
    return bytes;
  }

  public void setNumber(int row, long number) {
    ((NumberColumn) storage).set(row, number);
  }

  public void setBytes(int row, byte[] bytes) {
    ((BytesColumn) storage).set(row, bytes);
  }

  public void clear(int row) {
    storage.clear(row);
  }

  /** As {@link #setNumber}, from any thread of a bulk load. */
  public void loadNumber(int row, long number) {
    ((NumberColumn) storage).load(row, number);
  }

  /** As {@link #setBytes}, from any thread of a bulk load. */
  public void loadBytes(int row, Slab slab, byte[] bytes, int from, int length) {
    requireLength(length);
    ((BytesColumn) storage).load(row, slab, bytes, from, length);
  }

  /** Sets a value of any type, from any thread of a bulk load. */
  public void load(int row, Slab slab, Object value) {
    if (storage instanceof NumberColumn numbers) {
      numbers.load(row, toNumber(value));
    } else if (storage instanceof DictionaryColumn words && value instanceof String word) {
      words.load(row, word);
    } else {
      byte[] bytes = toBytes(value);
      loadBytes(row, slab, bytes, 0, bytes.length);
    }
  }

  /** The index that a commit has, if any. */
  public @Nullable IndexLookup index(long commit) {
    for (IndexLookup index : indexes) {
      if (index.existsAt(commit)) {
        return index;
      }
    }
    return null;
  }

  public void addIndex(IndexLookup lookup) {
    List<IndexLookup> before = indexes;
    indexes = Stream.concat(Stream.of(lookup), before.stream()).toList();
    catalog.onRollback(() -> indexes = before);
  }

  /** Whether no two rows may have equal values. For the writer. */
  public boolean isUnique() {
    return unique;
  }

  public void setUnique(boolean wanted) {
    boolean before = unique;
    unique = wanted;
    catalog.onRollback(() -> unique = before);
  }

  @Override
  public void check(long version, Faults faults) {
    storage.check(this, table, version, faults);
  }

  private void requireLength(int length) {
    if (length > Blobs.MAX_LENGTH) {
      throw new SchemaException(
          "A value of %s must be under 64 MiB, and this one has %,d bytes."
              .formatted(this, length));
    }
  }

  private SchemaException misfit(Object value) {
    String shown = value instanceof Number || value instanceof Temporal ? " " + value : "";
    String remedy =
        type() == Type.DATETIME && value instanceof ZonedDateTime
            ? " A DATETIME keeps no zone and nothing below a millisecond. Move the time to the zone Z and truncate it to milliseconds, or declare the property ANY."
            : "";
    return new SchemaException(
        "%s holds %s values, so it cannot take the %s%s.%s"
            .formatted(this, type(), value.getClass().getSimpleName(), shown, remedy));
  }

  @Override
  public StoredTable table() {
    return table;
  }

  @Override
  public String name() {
    return column.name();
  }

  @Override
  public Type type() {
    return column.type();
  }

  @Override
  public boolean isDerived() {
    return role == Role.DERIVED;
  }

  @Override
  public String toString() {
    return table + "." + name();
  }
}
