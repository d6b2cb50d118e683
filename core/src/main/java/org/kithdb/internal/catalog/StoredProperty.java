package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.time.temporal.Temporal;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/**
 * A property of one table, or the marks of one of its labels: its name, what it accepts, and typed
 * ways to read it. {@link #storage} has the values.
 */
public final class StoredProperty extends Element implements Property {
  /** Why it exists. */
  public enum Role {
    PLAIN,
    KEY,
    LABEL,
    DERIVED
  }

  /** One of a transaction's typed accessors. */
  public enum Access {
    BOOLEAN,
    INT,
    LONG,
    DOUBLE,
    STRING,
    OBJECT;

    public static Access of(Packing packing) {
      return switch (packing) {
        case BOOLEAN -> BOOLEAN;
        case INT, DATE -> INT;
        case LONG, DATETIME -> LONG;
        case DOUBLE -> DOUBLE;
        case STRING -> STRING;
        case TAGGED -> OBJECT;
      };
    }
  }

  public final Role role;
  public final PropertyValues storage;

  private final StoredTable table;
  private final Type type;
  private final boolean dictionary;
  private volatile boolean inferred;
  private int derivations;

  /** What replaced it when it was declared anew, so that its handle goes on working. */
  private volatile @Nullable StoredProperty successor;

  // These are not volatile. A reader whose version is past packedAfter began after they were set.
  private long packedAfter = Long.MAX_VALUE;
  private Access access = Access.OBJECT;
  private Cells cells;

  StoredProperty(Catalog catalog, StoredTable table, Column column, Role role) {
    super(catalog, column.name());
    this.table = table;
    this.role = role;
    type = column.type();
    dictionary = column.dictionary();
    inferred = column.inferred();
    cells = catalog.noCells;
    storage = new PropertyValues(catalog, this);
    if (type != Type.ANY && !(role == Role.LABEL && inferred)) {
      storage.openColumn(Packing.ofColumn(type));
    }
  }

  PropertyColumn newColumn(Packing packing) {
    if (packing.isNumber()) {
      Cells numbers = cells("values", NumberColumn.widthOf(packing));
      return switch (role) {
        case PLAIN -> new NumberColumn.Sparse(packing, numbers, cells("present", Cells.Width.BIT));
        case KEY, DERIVED ->
            new NumberColumn.Dense(packing, numbers, cells("absent", Cells.Width.BIT), table);
        case LABEL ->
            new LabelColumn(
                numbers, cells("groups", Cells.Width.INT), cells("total", Cells.Width.INT));
      };
    }
    return dictionary
        ? new DictionaryColumn(
            cells("values", Cells.Width.INT), new Dictionary(store, storageName("words"), this))
        : new BlobColumn(store, packing, cells("values", Cells.Width.LONG));
  }

  void setColumn(PropertyColumn column, long version) {
    cells = column.cells;
    access = Access.of(column.packing);
    packedAfter = version;
  }

  void dropColumn() {
    packedAfter = Long.MAX_VALUE;
    store.dropCells(storageName(""));
  }

  void setPackedAfter(long version) {
    long before = packedAfter;
    packedAfter = version;
    catalog.onRollback(() -> packedAfter = before);
  }

  /** Whether, as of a version, its column holds every value whole. */
  public boolean isPacked(long version) {
    return version > packedAfter;
  }

  /** The cells of its column. They leave out the values that are listed. */
  public Cells cells() {
    return cells;
  }

  public boolean isNull(int row, long version) {
    return storage.isNull(row, version);
  }

  public @Nullable Object get(int row, long version) {
    return storage.get(row, version);
  }

  public boolean getBoolean(int row, long version) {
    return (access == Access.BOOLEAN && isPacked(version))
        ? cells.getBit(row, version)
        : unpack(Access.BOOLEAN, row, version) != 0;
  }

  public int getInt(int row, long version) {
    return access == Access.INT && isPacked(version)
        ? cells.getInt(row, version)
        : (int) unpack(Access.INT, row, version);
  }

  public long getLong(int row, long version) {
    return access == Access.LONG && isPacked(version)
        ? cells.getLong(row, version)
        : unpack(Access.LONG, row, version);
  }

  public double getDouble(int row, long version) {
    return Double.longBitsToDouble(
        access == Access.DOUBLE && isPacked(version)
            ? cells.getLong(row, version)
            : unpack(Access.DOUBLE, row, version));
  }

  /** A string, decoded by way of {@code buffer} if that is large enough. */
  public @Nullable String getString(int row, long version, byte[] buffer) {
    if (access == Access.STRING && isPacked(version)) {
      return ((BytesColumn) requireNonNull(storage.column())).string(row, version, buffer);
    }
    requireAccess(Access.STRING);
    Object value = get(row, version);
    if (value != null && !(value instanceof String)) {
      throw unreadable(row, value, Access.STRING);
    }
    return (String) value;
  }

  /** A value of any packing as the number that an accessor gives. It never misses one. */
  private long unpack(Access wanted, int row, long version) {
    requireAccess(wanted);
    if (storage.column() instanceof NumberColumn numbers
        && Access.of(numbers.packing) == wanted
        && !numbers.isNull(row, version)) {
      return numbers.cells.get(row, version);
    }
    Object value = get(row, version);
    if (value == null) {
      return 0;
    }
    OptionalLong number =
        switch (wanted) {
          case BOOLEAN -> Values.toNumber(Type.BOOLEAN, value);
          case INT -> Values.toNumber(value instanceof Number ? Type.INT : Type.DATE, value);
          case LONG ->
              value instanceof Number
                  ? Values.toNumber(Type.LONG, value)
                  : PropertyValues.millis(value);
          case DOUBLE -> Values.toNumber(Type.DOUBLE, value);
          case STRING, OBJECT -> OptionalLong.empty();
        };
    return number.orElseThrow(() -> unreadable(row, value, wanted));
  }

  /** Refuses an accessor that its declared type does not suit. */
  public void requireAccess(Access wanted) {
    if (isStrict() && Access.of(Packing.ofColumn(type)) != wanted) {
      throw new SchemaException(
          "%s holds %s values, so it cannot be used as %s.".formatted(this, type, wanted));
    }
  }

  /** The packing of the column, if an accessor's numbers are its cells. For the writer. */
  public @Nullable Packing packingFor(Access wanted) {
    return access == wanted && type != Type.ANY ? storage.packing() : null;
  }

  private SchemaException unreadable(int row, Object value, Access wanted) {
    return new SchemaException(
        "%s is %s in row %d, which cannot be read as %s. Read it with get."
            .formatted(this, Values.quote(value), row, wanted));
  }

  /** Whether its type was declared, so that a value of another is refused. */
  public boolean isStrict() {
    return !inferred && type != Type.ANY;
  }

  /** Makes an inferred type a declared one. Throws if a value does not fit it. */
  public void makeStrict() {
    if (inferred) {
      inferred = false;
      catalog.onRollback(() -> inferred = true);
      catalog.structureChanged();
      storage.forEachListed(
          (entry, row) -> {
            Object value = table.overflow.value(entry);
            requireFits(row, value);
            storage.put(row, coerce(row, value));
          });
    }
  }

  /** Refuses a value that its declared type forbids. That binds the nodes that bear the label. */
  public void requireFits(int row, Object value) {
    if (isStrict() && !accepts(value) && binds(row)) {
      throw misfit(value);
    }
  }

  /**
   * Whether its declaration holds for a row: unless that is a node that has lost the table's label.
   */
  public boolean binds(int row) {
    return !(table instanceof StoredNodes nodes) || nodes.bearsOwnLabel(row, LATEST);
  }

  /** Counts the derived data that has begun to read it, or has ceased to if negative. */
  public void addReaders(int count) {
    derivations += count;
    catalog.onRollback(() -> derivations -= count);
  }

  /** Whether derived data reads it. For the writer. */
  public boolean isDerivedFrom() {
    return derivations > 0;
  }

  /** Whether nothing has declared it, has a value for it or reads it. For the writer. */
  public boolean isUnused() {
    return inferred
        && (role == Role.LABEL || (role == Role.PLAIN && type == Type.ANY))
        && !isDerivedFrom()
        && watchers().length == 0
        && storage.isEmpty();
  }

  /** Whether a value is of its type, or becomes so without loss. */
  public boolean accepts(Object value) {
    return accepts(type, value);
  }

  /** As {@link #accepts(Object)}, for any type. */
  public static boolean accepts(Type type, Object value) {
    return switch (type) {
      case ANY -> true;
      case LIST -> Values.asList(value) != null;
      case STRING -> value instanceof String;
      case DATETIME -> PropertyValues.millis(value).isPresent();
      default -> Values.toNumber(type, value).isPresent();
    };
  }

  /** A value as it is stored here. Only a declared DOUBLE turns an integer into a float. */
  public Object coerce(Object value) {
    boolean converts =
        switch (type) {
          case INT -> value instanceof Long;
          case LONG -> value instanceof Integer;
          case DOUBLE -> !inferred && !(value instanceof Double);
          default -> false;
        };
    OptionalLong number = converts ? Values.toNumber(type, value) : OptionalLong.empty();
    return number.isPresent() ? Values.fromNumber(type, number.getAsLong()) : value;
  }

  /**
   * As {@link #coerce(Object)}, but a row that it does not {@linkplain #binds bind} keeps an
   * integer.
   */
  public Object coerce(int row, Object value) {
    return type == Type.DOUBLE && !binds(row) ? value : coerce(value);
  }

  /** The bytes of a value whose packing is not a number. */
  public byte[] toBytes(Packing packing, Object value) {
    byte[] bytes = packing.toBytes(value);
    requireLength(bytes.length);
    return bytes;
  }

  void requireLength(int length) {
    // A string that joins a column of any values gains a tag and a length.
    if (length > Blobs.MAX_LENGTH - (storage.packing() == Packing.STRING ? 0 : Long.BYTES)) {
      throw new SchemaException(
          "A value of %s must be under 64 MiB, and this one has %,d bytes."
              .formatted(this, length));
    }
  }

  /** The refusal of a value that it does not {@linkplain #accepts accept}. */
  public SchemaException misfit(Object value) {
    String shown = value instanceof Number || value instanceof Temporal ? " " + value : "";
    return new SchemaException(
        "%s holds %s values, so it cannot take the %s%s."
            .formatted(this, type, value.getClass().getSimpleName(), shown));
  }

  /** Removes its values, without telling a watcher, and ends it. */
  public void drop() {
    storage.unlistAll();
    end();
  }

  /** Sends its handle on to the property that takes its place. */
  public void giveWayTo(StoredProperty next) {
    successor = next;
    catalog.onRollback(() -> successor = null);
  }

  /** What this handle stands for in a commit of a catalog. */
  public StoredProperty resolve(Catalog expected, long commit) {
    StoredProperty next = successor;
    if (next != null && commit >= next.since) {
      return next.resolve(expected, commit);
    }
    requireIn(expected, commit);
    return this;
  }

  /** What would declare it, as of a commit. */
  public Column declaration(long commit) {
    return new Column(nameAt(commit), type, dictionary, inferred);
  }

  @Override
  public void check(long version, Faults faults) {
    PropertyColumn column = storage.column();
    if (column != null) {
      column.check(this, table, version, faults);
    }
  }

  @Override
  public StoredTable table() {
    return table;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public boolean isDerived() {
    return role == Role.DERIVED;
  }

  @Override
  public String toString() {
    return role == Role.LABEL ? name() : table + "." + name();
  }
}
