package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kithdb.internal.cypher.runtime.LongList;

/**
 * Rows of a partial match, with a column of ids for each variable in the order of their arrival.
 */
final class IdBatch {
  final LongList[] columns;

  IdBatch(int width) {
    columns = new LongList[width];
    Arrays.setAll(columns, _ -> new LongList());
  }

  int size;

  long[] column(int index) {
    return columns[index].items;
  }

  /** Keeps the rows with the first {@code count} of some ascending numbers. */
  void keep(int[] rows, int count) {
    assert count <= size && (count == size || isAscending(rows, count));
    if (count < size) {
      for (LongList column : columns) {
        long[] ids = column.items;
        for (int i = 0; i < count; i++) {
          ids[i] = ids[rows[i]];
        }
      }
      size = count;
    }
  }

  /** Rows are moved in place, which would otherwise overwrite some before they are read. */
  private static boolean isAscending(int[] rows, int count) {
    return IntStream.range(1, count).allMatch(i -> rows[i - 1] < rows[i]);
  }
}
