package org.kithdb.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.KeyTable;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Structure;
import org.kithdb.internal.value.Hashes;

/** The distinct strings of one property, numbered from 1. A string is decoded once, and kept. */
final class Dictionary {
  private static final int MAX_WORDS = 1 << 20;

  private final StoredProperty property;
  private final Cells words;
  private final KeyTable codes;
  private final Blobs blobs;

  /** Filled by whoever reads first. A code that is rolled back is overwritten when it is reused. */
  private volatile @Nullable String[] decoded;

  /** Spares the threads of a bulk load a lock for every cell. */
  private final Map<String, Integer> loaded = new ConcurrentHashMap<>();

  Dictionary(Store store, String name, StoredProperty property) {
    this.property = property;
    words = store.cells(name, Cells.Width.LONG);
    codes = new KeyTable(store, name + "/codes", words);
    blobs = new Blobs(store);
    decoded = new String[codes.size(LATEST) + 1];
  }

  /** Makes one structure of the words and the cells that hold their codes. */
  void serve(Cells column) {
    var structure =
        new Structure() {
          @Override
          public void retireBlocks() {
            blobs.referredToBy(words).retireBlocks();
            codes.retireBlocks();
          }

          @Override
          public void copy(StoreCopy copy) {
            copyWordsInUse(column, copy);
          }
        };
    column.belongTo(structure);
    words.belongTo(structure);
    codes.belongTo(structure);
  }

  /** Numbers the words afresh, as the column's cells come to them. */
  private void copyWordsInUse(Cells column, StoreCopy copy) {
    long version = copy.version();
    var target = new Dictionary(copy.target(), words.name(), property);
    int[] newCodes = new int[codes.size(version) + 1];
    copy.fill(
        column,
        row -> {
          int code = column.getInt(row, version);
          if (newCodes[code] == 0) {
            newCodes[code] = target.add(blobs.bytes(words.getLong(code, version)));
          }
          return newCodes[code];
        });
  }

  @Nullable String word(int code, long version) {
    String word = decoded[code];
    return word != null || code == 0 ? word : decode(code, version);
  }

  /** Replaces codes by the references to their words. */
  void replaceByBlobs(long[] cells, int count, long version) {
    words.gather(Arrays.copyOf(cells, count), count, cells, version);
  }

  private String decode(int code, long version) {
    String word = new String(blobs.bytes(words.getLong(code, version)), UTF_8);
    decoded[code] = word;
    return word;
  }

  int find(byte[] utf8, long version) {
    return codes.find(utf8, version);
  }

  /** The code of a string, which is added if it is new. */
  int code(byte[] utf8) {
    int code = codes.find(utf8, LATEST);
    return code != KeyTable.NONE ? code : add(utf8);
  }

  /** As {@link #code}, from any thread of a bulk load. */
  int load(String word) {
    Integer known = loaded.get(word);
    if (known != null) {
      return known;
    }
    synchronized (this) {
      int code = code(property.toBytes(Packing.STRING, word));
      loaded.put(word, code);
      return code;
    }
  }

  void check(long version, Faults faults) {
    for (int code = 1; code <= codes.size(version); code++) {
      if (codes.find(blobs.bytes(words.getLong(code, version)), version) != code) {
        faults.add(property, "word " + code + " of its dictionary cannot be looked up");
      }
    }
  }

  private int add(byte[] utf8) {
    int code = codes.size(LATEST) + 1;
    if (code > MAX_WORDS) {
      throw new LimitException(
          "%s has more than %,d distinct values. Declare it without a dictionary."
              .formatted(property, MAX_WORDS));
    }
    if (code >= decoded.length) {
      decoded = Arrays.copyOf(decoded, code * 2);
    }
    decoded[code] = null;
    words.set(code, blobs.add(utf8));
    codes.add(Hashes.hash(utf8), code);
    return code;
  }
}
