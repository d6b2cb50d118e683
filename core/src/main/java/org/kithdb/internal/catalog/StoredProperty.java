package org.kithdb.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.kithdb.internal.store.Version.LATEST;

import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/**
 * A column. A cell holds a number, a dictionary's code or a blob's reference, and is zero for null.
 * A number that can be null has a bit beside it, to tell the two apart.
 */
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

  /** Finds rows by this property's value. */
  public interface Lookup {
    /** Whether a commit has it. */
    boolean existsAt(long commit);

    int[] findAll(Object value, Version reader);

    /** The rows whose values are of this kind, and whose keys lie within bounds, by key. */
    default IntStream candidates(ValueOrder.Kind kind, long minKey, long maxKey, Version reader) {
      return IntStream.empty();
    }
  }

  private static final byte[] NO_BUFFER = {};

  public final Column column;
  public final Role role;
  public final Access access;
  public final Cells values;

  private final StoredTable table;
  private final @Nullable Cells present;
  private final @Nullable Dictionary dictionary;
  private final Blobs blobs;
  private final boolean isNumber;

  /** Those that were dropped too, for older snapshots. */
  private volatile List<Lookup> indexes = List.of();

  private boolean unique;

  StoredProperty(Catalog catalog, StoredTable table, Column column, Role role) {
    super(catalog);
    this.table = table;
    this.column = column;
    this.role = role;
    isNumber = Values.isNumber(column.type());
    access =
        switch (column.type()) {
          case BOOLEAN -> Access.BOOLEAN;
          case INT, DATE -> Access.INT;
          case LONG, DATETIME -> Access.LONG;
          case DOUBLE -> Access.DOUBLE;
          case STRING -> Access.STRING;
          case LIST, ANY -> Access.OBJECT;
        };
    boolean narrow = access == Access.INT || column.dictionary();
    Cells.Width width = narrow ? Cells.Width.INT : Cells.Width.LONG;
    values = cells("values", access == Access.BOOLEAN ? Cells.Width.BIT : width);
    present = isNumber && role == Role.PLAIN ? cells("present", Cells.Width.BIT) : null;
    dictionary = column.dictionary() ? new Dictionary(store, storageName("words"), this) : null;
    blobs = new Blobs(store);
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
    return isNumber;
  }

  public boolean isNull(int row, long version) {
    if (present != null) {
      return !present.getBit(row, version);
    }
    return isNumber ? !table.exists(row, version) : values.get(row, version) == 0;
  }

  public @Nullable Object get(int row, long version) {
    if (access == Access.STRING) {
      return string(row, version, NO_BUFFER);
    }
    if (isNull(row, version)) {
      return null;
    }
    return isNumber
        ? Values.fromNumber(type(), values.get(row, version))
        : ValueCodec.decode(bytes(row, version));
  }

  public @Nullable String string(int row, long version, byte[] buffer) {
    if (dictionary != null) {
      return dictionary.word(values.getInt(row, version), version);
    }
    long ref = values.getLong(row, version);
    return ref == 0 ? null : blobs.string(ref, buffer);
  }

  byte[] bytes(int row, long version) {
    return blobs.bytes(values.getLong(row, version));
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
    values.set(row, number);
    if (present != null) {
      present.set(row, 1);
    }
  }

  public void setBytes(int row, byte[] bytes) {
    retireBlob(row);
    values.set(row, dictionary != null ? dictionary.code(bytes) : blobs.add(bytes));
  }

  public void clear(int row) {
    retireBlob(row);
    values.set(row, 0);
    if (present != null) {
      present.set(row, 0);
    }
  }

  /** As {@link #setNumber}, from any thread of a bulk load. */
  public void loadNumber(int row, long number) {
    values.load(row, number);
    if (present != null) {
      present.load(row, 1);
    }
  }

  /** As {@link #setBytes}, from any thread of a bulk load. */
  public void loadBytes(int row, Slab slab, byte[] bytes, int from, int length) {
    requireLength(length);
    values.load(
        row,
        dictionary != null
            ? dictionary.load(new String(bytes, from, length, UTF_8))
            : blobs.load(slab, bytes, from, length));
  }

  /** Sets a value of any type, from any thread of a bulk load. */
  public void load(int row, Slab slab, Object value) {
    if (isNumber) {
      loadNumber(row, toNumber(value));
    } else if (dictionary != null && value instanceof String word) {
      values.load(row, dictionary.load(word));
    } else {
      byte[] bytes = toBytes(value);
      loadBytes(row, slab, bytes, 0, bytes.length);
    }
  }

  /** The index that a commit has, if any. */
  public @Nullable Lookup index(long commit) {
    for (Lookup index : indexes) {
      if (index.existsAt(commit)) {
        return index;
      }
    }
    return null;
  }

  public void addIndex(Lookup lookup) {
    List<Lookup> before = indexes;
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
    for (int row = 0, limit = Math.max(values.limit(), present == null ? 0 : present.limit());
        row < limit;
        row++) {
      boolean filled = values.get(row, version) != 0;
      boolean marked = present == null ? filled : present.getBit(row, version);
      if (marked ? !table.exists(row, version) : filled) {
        faults.add(this, "row " + row + " holds a value that it should not have");
      } else if (filled && !isNumber) {
        // Throws if the value cannot be decoded.
        Object _ = get(row, version);
      }
    }
    if (dictionary != null) {
      dictionary.check(version, faults);
    }
  }

  private void retireBlob(int row) {
    if (!isNumber && dictionary == null) {
      blobs.retire(values.getLong(row, LATEST));
    }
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
