package org.kithdb.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.Cells;

/** A column whose cells are the codes of a {@link Dictionary}. */
final class DictionaryColumn extends BytesColumn {
  private final Dictionary dictionary;

  DictionaryColumn(Cells cells, Dictionary dictionary) {
    super(Packing.STRING, cells);
    this.dictionary = dictionary;
    dictionary.serve(cells);
  }

  @Override
  @Nullable String get(int row, long version) {
    return dictionary.word(cells.getInt(row, version), version);
  }

  @Override
  @Nullable String string(int row, long version, byte[] buffer) {
    return get(row, version);
  }

  @Override
  void gather(long[] ids, int count, long[] into, long version) {
    cells.gather(ids, count, into, version);
    dictionary.replaceByBlobs(into, count, version);
  }

  int codeOf(byte[] utf8, long version) {
    return dictionary.find(utf8, version);
  }

  @Override
  void set(int row, byte[] bytes) {
    cells.set(row, dictionary.code(bytes));
  }

  @Override
  void load(int row, Slab slab, byte[] bytes, int from, int length) {
    load(row, new String(bytes, from, length, UTF_8));
  }

  void load(int row, String word) {
    cells.load(row, dictionary.load(word));
  }

  @Override
  void clear(int row) {
    cells.set(row, 0);
  }

  @Override
  void check(Object subject, StoredTable table, long version, Faults faults) {
    super.check(subject, table, version, faults);
    dictionary.check(version, faults);
  }
}
