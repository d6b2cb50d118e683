package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Type;

/**
 * Where one property's values lie. Each is in the property's column, if it has one that fits, and
 * otherwise in its row's {@linkplain OverflowLists overflow list}. A property of no declared type
 * earns its column once enough rows have a value.
 *
 * <p>A reader looks in both places, so it need not know when the column came. A time that is finer
 * than its {@code DATETIME} column, or has a zone, is listed and also leaves its milliseconds
 * there.
 */
public final class PropertyValues {
  /** Below this, a column's fixed costs outweigh its saving. */
  private static final int LEAST_FOR_COLUMN = 64;

  /** A column is no larger than the entries that it replaces if one row in so many has a value. */
  private static final int ROWS_PER_VALUE = 2;

  private static final int ROWS_PER_LABEL = 128;
  private static final long NEVER = Long.MAX_VALUE;

  private final StoredProperty property;
  private final Catalog catalog;
  private final StoredTable table;
  private volatile @Nullable PropertyColumn column;

  PropertyValues(Catalog catalog, StoredProperty property) {
    this.catalog = catalog;
    this.property = property;
    table = property.table();
  }

  /** The packing of its column, if it has one. */
  public @Nullable Packing packing() {
    PropertyColumn own = column;
    return own == null ? null : own.packing;
  }

  @Nullable PropertyColumn column() {
    return column;
  }

  /** How many of its values are in overflow lists. */
  public int listed(long version) {
    return catalog.counts.getInt(property.id, version);
  }

  boolean isNull(int row, long version) {
    PropertyColumn own = column;
    return (own == null || own.isNull(row, version))
        && (property.isPacked(version) || table.overflow.find(row, property.id, version) == null);
  }

  @Nullable Object get(int row, long version) {
    PropertyColumn own = column;
    Object value = own == null ? null : own.get(row, version);
    if (property.isPacked(version) || (value != null && !(value instanceof Instant))) {
      return value;
    }
    OverflowLists.Entry entry = table.overflow.find(row, property.id, version);
    return entry == null ? value : table.overflow.value(entry);
  }

  /**
   * Reads the values of many {@linkplain Ids ids} of a {@linkplain StoredProperty#isPacked packed}
   * property: numbers as they lie in their cells, and all else as references to blobs. Null is
   * zero.
   */
  public void gather(long[] ids, int count, long[] into, long version) {
    requireNonNull(column).gather(ids, count, into, version);
  }

  /** Tells which of the values that {@link #gather} has read are null. */
  public void gatherNulls(long[] ids, long[] values, int count, boolean[] into, long version) {
    requireNonNull(column).gatherNulls(ids, values, count, into, version);
  }

  /** Whether its {@linkplain StoredProperty#cells cells} are the codes of strings, from 1 up. */
  public boolean hasDictionary() {
    return column instanceof DictionaryColumn;
  }

  /** The code of a string in its dictionary, or a negative number if it has none. */
  public int codeOf(byte[] utf8, long version) {
    return ((DictionaryColumn) requireNonNull(column)).codeOf(utf8, version);
  }

  /** As {@link #get}, but a list is left in place, and is valid only until the next write. */
  public @Nullable Object view(int row, long version) {
    OverflowLists.Entry entry =
        property.isPacked(version) ? null : table.overflow.find(row, property.id, version);
    if (entry != null) {
      return table.overflow.view(entry);
    }
    return column instanceof BlobColumn tagged && tagged.packing == Packing.TAGGED
        ? tagged.view(row, version)
        : get(row, version);
  }

  public void put(int row, Packing packing, long number) {
    unlist(row);
    if (column instanceof NumberColumn numbers && numbers.packing == packing) {
      numbers.set(row, number);
    } else if (column instanceof BlobColumn any && any.packing == Packing.TAGGED) {
      any.set(row, Packing.TAGGED.toBytes(packing.fromNumber(number)));
    } else {
      clearColumn(row);
      table.overflow.add(row, property.id, packing, number);
      listed(row);
    }
  }

  public void put(int row, Packing packing, byte[] bytes) {
    unlist(row);
    if (column instanceof BytesColumn blobs && blobs.packing == packing) {
      blobs.set(row, bytes);
    } else if (column instanceof BlobColumn any && any.packing == Packing.TAGGED) {
      any.set(row, Packing.TAGGED.toBytes(packing.fromBytes(bytes)));
    } else {
      clearColumn(row);
      if (column instanceof NumberColumn times && times.packing == Packing.DATETIME) {
        millis(packing.fromBytes(bytes)).ifPresent(number -> times.set(row, number));
      }
      table.overflow.add(row, property.id, packing, bytes);
      listed(row);
    }
  }

  /** Stores any value as it is, without telling a watcher. */
  public void put(int row, Object value) {
    Packing packing = Packing.of(value);
    if (packing.isNumber()) {
      put(row, packing, packing.toNumber(value));
    } else {
      put(row, packing, packing.toBytes(value));
    }
  }

  public void clear(int row) {
    unlist(row);
    clearColumn(row);
  }

  /** Removes its values from the overflow lists, which outlive it. */
  void unlistAll() {
    forEachListed((entry, row) -> unlist(row, entry));
  }

  /** As {@link #put(int, Object)} on an empty cell, from any thread of a bulk load. */
  public void load(int row, Slab slab, Object value) {
    PropertyColumn own = column;
    if (own instanceof DictionaryColumn words && value instanceof String word) {
      property.requireLength(word.length());
      words.load(row, word);
      return;
    }
    Packing packing =
        own != null && own.packing == Packing.TAGGED ? own.packing : Packing.of(value);
    if (packing.isNumber() && own instanceof NumberColumn numbers && own.packing == packing) {
      numbers.load(row, packing.toNumber(value));
    } else if (packing.isNumber()) {
      synchronized (catalog) {
        table.overflow.add(row, property.id, packing, packing.toNumber(value));
        listed(row);
      }
    } else {
      byte[] bytes = property.toBytes(packing, value);
      if (own instanceof BytesColumn blobs && own.packing == packing) {
        blobs.load(row, slab, bytes, 0, bytes.length);
        return;
      }
      if (own instanceof NumberColumn times && times.packing == Packing.DATETIME) {
        millis(value).ifPresent(number -> times.load(row, number));
      }
      synchronized (catalog) {
        table.overflow.add(row, property.id, packing, bytes);
        listed(row);
      }
    }
  }

  /** Sets a number of its column's packing, from any thread of a bulk load. */
  public void loadNumber(int row, long number) {
    ((NumberColumn) requireNonNull(column)).load(row, number);
  }

  /** Sets a string in its column of strings, from any thread of a bulk load. */
  public void loadUtf8(int row, Slab slab, byte[] bytes, int from, int length) {
    property.requireLength(length);
    ((BytesColumn) requireNonNull(column)).load(row, slab, bytes, from, length);
  }

  /** Completes what a bulk load has written, once its threads have stopped. */
  public void finishLoad() {
    if (column instanceof LabelColumn bits) {
      bits.recount(table.rowLimit(LATEST));
    }
    if (column == null && isCommon()) {
      promote();
    }
  }

  /** The milliseconds since 1970 of a time in any zone, if it is one and they fit. */
  static OptionalLong millis(Object value) {
    Object instant = value instanceof ZonedDateTime zoned ? zoned.toInstant() : value;
    return instant instanceof Instant time
        ? Values.toNumber(Type.DATETIME, time.truncatedTo(ChronoUnit.MILLIS))
        : OptionalLong.empty();
  }

  void clearColumn(int row) {
    PropertyColumn own = column;
    if (own != null) {
      own.clear(row);
    }
  }

  private void listed(int row) {
    count(1);
    if (property.role == StoredProperty.Role.LABEL) {
      catalog.labelledRows.insert(property.id, new long[] {row});
    }
    if (column == null && !catalog.store().isLoading() && isCommon()) {
      promote();
    }
  }

  private void unlist(int row) {
    OverflowLists.Entry entry =
        property.isPacked(LATEST) ? null : table.overflow.find(row, property.id, LATEST);
    if (entry != null) {
      unlist(row, entry);
    }
  }

  void unlist(int row, OverflowLists.Entry entry) {
    table.overflow.remove(row, entry);
    if (property.role == StoredProperty.Role.LABEL) {
      catalog.labelledRows.remove(property.id, new long[] {row});
    }
    count(-1);
  }

  private void count(int change) {
    int count = listed(LATEST) + change;
    assert count >= 0;
    catalog.counts.set(property.id, count);
    if (column != null && (count == 0 || property.isPacked(LATEST))) {
      property.setPackedAfter(count == 0 ? catalog.store().now() - 1 : NEVER);
    }
  }

  /** Whether a property of no declared type earns a column with so many values in a table. */
  public static boolean isCommon(long values, long rows) {
    return isCommon(values, ROWS_PER_VALUE, rows);
  }

  private static boolean isCommon(long values, int rowsEach, long rows) {
    return values >= LEAST_FOR_COLUMN && values * rowsEach >= rows;
  }

  private boolean isCommon() {
    return isCommon(listed(LATEST));
  }

  private boolean isCommon(long listed) {
    int rowsEach = property.role == StoredProperty.Role.LABEL ? ROWS_PER_LABEL : ROWS_PER_VALUE;
    return isCommon(listed, rowsEach, table.rowLimit(LATEST));
  }

  /** Makes a column of the commonest packing, and moves the values that fit it there. */
  void promote() {
    int[] votes = new int[Packing.TAGGED.code() + 1];
    forEachListed((entry, _) -> votes[entry.packing().code()]++);
    Packing packing = commonest(votes);
    openColumn(packing);
    forEachListed(
        (entry, row) -> {
          if (entry.packing() == packing
              || packing == Packing.TAGGED
              || packing == Packing.DATETIME) {
            put(row, table.overflow.value(entry));
          }
        });
    // Plans may now read it faster.
    catalog.namesChanged();
  }

  private Packing commonest(int[] votes) {
    Packing winner = property.role == StoredProperty.Role.LABEL ? Packing.BOOLEAN : Packing.TAGGED;
    for (int code = 0; code < votes.length; code++) {
      winner = votes[code] > votes[winner.code()] ? Packing.ofCode(code) : winner;
    }
    return winner;
  }

  /** Whether it has no declared type, and a column that boxes values which might be packed. */
  public boolean isBoxed() {
    return property.type() == Type.ANY && packing() == Packing.TAGGED;
  }

  /** Takes the values of its {@linkplain #isBoxed boxed} original, and places them afresh. */
  public void refill(PropertyValues original, StoreCopy copy) {
    int[] votes = new int[Packing.TAGGED.code() + 1];
    original.forEachInColumn(copy, (value, _) -> votes[Packing.of(value).code()]++);
    column = null;
    property.dropColumn();
    if (isCommon(Arrays.stream(votes).sum())) {
      openColumn(commonest(votes));
    }
    original.forEachInColumn(copy, (value, row) -> put(row, value));
  }

  private void forEachInColumn(StoreCopy copy, ObjIntConsumer<Object> visitor) {
    PropertyColumn own = requireNonNull(column);
    int end = own.cells.limit();
    for (int row = 0; (row = own.cells.nextNonZero(row, end, copy.version())) < end; row++) {
      visitor.accept(requireNonNull(own.get(row, copy.version())), row);
      copy.advance();
    }
  }

  /** For the writer. */
  boolean isEmpty() {
    PropertyColumn own = column;
    return listed(LATEST) == 0
        && (own == null
            || IntStream.range(0, table.rowLimit(LATEST)).allMatch(row -> own.isNull(row, LATEST)));
  }

  /** Visits its entries in overflow lists, which the visitor may replace. For the writer. */
  void forEachListed(ObjIntConsumer<OverflowLists.Entry> visitor) {
    for (int row = 0, left = listed(LATEST); left > 0; row++) {
      OverflowLists.Entry entry = table.overflow.find(row, property.id, LATEST);
      if (entry != null) {
        left--;
        visitor.accept(entry, row);
      }
    }
  }

  /** Gives it a column, which is empty unless the store has its arrays already. */
  public void openColumn(Packing packing) {
    assert column == null;
    PropertyColumn made = property.newColumn(packing);
    column = made;
    property.setColumn(made, listed(LATEST) == 0 ? catalog.store().now() - 1 : NEVER);
    table.addColumn(property);
    catalog.onRollback(
        () -> {
          column = null;
          property.dropColumn();
        });
  }
}
