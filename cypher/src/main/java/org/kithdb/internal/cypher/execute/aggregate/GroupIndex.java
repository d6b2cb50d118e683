package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.execute.aggregate.PairIndex.Lead;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.RowLoader;
import org.kithdb.internal.cypher.vector.Vector;

/**
 * Numbers the groups of rows in the order that they first come. It keeps no key, but each group's
 * first row, from which the keys can be computed again.
 */
final class GroupIndex {
  private static final int SMALL_KEY_BITS = 6;
  private static final int[] NO_ROWS = {};

  /** Each group's first row, of which only the columns that the keys read are filled. */
  final Batch firstRows;

  private final GroupKeys keys;
  private final Frame frame;
  private final PairIndex[] indexes;
  private final KeyEncoder[] encoders;
  private int[] newRows = NO_ROWS;
  private long valueBytes;

  /** For a {@linkplain GroupKeys#determinant determinant}: its nodes, and each one's group. */
  private final @Nullable KeyIndex nodes;

  private int[] groupsOfNodes = NO_ROWS;
  private @Nullable Batch newNodes;

  GroupIndex(GroupKeys keys, Frame frame) {
    this.keys = keys;
    this.frame = frame;
    firstRows = new Batch(keys.columns());
    indexes = new PairIndex[keys.count()];
    Arrays.setAll(
        indexes,
        level ->
            new PairIndex(level > 0 && level < keys.ids().size() ? Lead.PREFIX : Lead.NEITHER));
    encoders = new KeyEncoder[keys.values().size()];
    Arrays.setAll(encoders, i -> new KeyEncoder(keys.values().get(i), frame));
    nodes = keys.determinant() < 0 ? null : new KeyIndex();
  }

  int size() {
    return firstRows.size;
  }

  long bytes() {
    long bytes = valueBytes + 3L * Long.BYTES * size() * keys.columns().keptIdCount();
    for (PairIndex index : indexes) {
      bytes += index.bytes();
    }
    for (KeyEncoder encoder : encoders) {
      bytes += encoder.bytes();
    }
    return bytes + (nodes == null ? 0 : nodes.bytes());
  }

  /** Writes each row's group. */
  void number(Batch batch, int[] groups) {
    if (nodes == null) {
      numberByKeys(batch, groups);
      return;
    }
    int known = nodes.size();
    Arrays.fill(groups, 0, batch.size, 0);
    nodes.number(groups, batch.column(keys.determinant()), null, batch.size);
    int count = findFirstRows(groups, batch.size, known, nodes.size());
    if (count > 0) {
      newNodes = newNodes == null ? new Batch(keys.columns()) : newNodes;
      keys.columns().select(batch, newRows, count, newNodes, 0);
      int[] theirs = new int[count];
      numberByKeys(newNodes, theirs);
      if (groupsOfNodes.length < nodes.size()) {
        groupsOfNodes = Arrays.copyOf(groupsOfNodes, 2 * nodes.size());
      }
      System.arraycopy(theirs, 0, groupsOfNodes, known, count);
    }
    for (int row = 0; row < batch.size; row++) {
      groups[row] = groupsOfNodes[groups[row]];
    }
  }

  private void numberByKeys(Batch batch, int[] groups) {
    Arrays.fill(groups, 0, batch.size, 0);
    int level = 0;
    for (; level < keys.ids().size(); level++) {
      indexes[level].number(groups, batch.column(keys.ids().get(level)), null, batch.size);
    }
    for (KeyEncoder encoder : encoders) {
      Vector codes = encoder.encode(batch);
      if (level > 0) {
        foldSmallKeys(groups, codes, batch.size);
      }
      indexes[level++].number(
          groups, codes.values, codes.mayHaveNulls ? codes.nulls : null, batch.size);
    }
    int known = size();
    int count =
        findFirstRows(groups, batch.size, known, level == 0 ? 1 : indexes[level - 1].size());
    if (count > 0) {
      keys.columns().select(batch, newRows, count, firstRows, known);
      for (@Nullable Object[] column : firstRows.values) {
        for (int group = known; group < Math.min(size(), column.length); group++) {
          valueBytes += RowLoader.weigh(column[group], frame);
        }
      }
    }
  }

  /** Joins each prefix with a small key into one that has no prefix, and so may need no hashing. */
  private static void foldSmallKeys(int[] prefixes, Vector codes, int count) {
    long[] values = codes.values;
    for (int row = 0; row < count; row++) {
      if (values[row] >>> SMALL_KEY_BITS == 0 && !codes.nulls[row]) {
        values[row] |= (long) prefixes[row] << SMALL_KEY_BITS;
        prefixes[row] = 0;
      } else {
        prefixes[row]++;
      }
    }
  }

  /** Finds where each of a range of new numbers first comes, which is in ascending order. */
  private int findFirstRows(int[] numbers, int rows, int from, int to) {
    newRows = newRows.length <= to - from ? new int[2 * (to - from) + 1] : newRows;
    int count = 0;
    for (int row = 0; from + count < to && row < rows; row++) {
      newRows[count] = row;
      count += numbers[row] == from + count ? 1 : 0;
    }
    return count;
  }
}
