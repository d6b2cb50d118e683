package org.kithdb.internal.list;

import java.util.Arrays;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.store.Version;

/**
 * Reads {@link SortedLists}. It applies the version once for each block, and then reads plain
 * memory. The key is the first column.
 */
public class ListCursor {
  private static final long[] NO_PATH = {};

  private final SortedLists lists;
  private final Version reader;
  private final boolean forWriter;
  private final long base;
  private final boolean longKeys;
  private final int neighbourField;

  /** The version in which this list is being walked. */
  private long version;

  /** For each branch above the leaf: its ref, then the index of the child that was taken. */
  private long[] path = NO_PATH;

  private int depth;

  private long leaf;
  private long neighbours;
  private int capacity;
  private int size;
  private int at;
  private int runStart;
  private int runLength;

  /**
   * Creates a cursor. One {@code forWriter} keeps the list that it found even if the writer then
   * changes it; any other, at {@link Version#LATEST}, must be positioned again after a change.
   */
  public ListCursor(SortedLists lists, int neighbourColumn, Version reader, boolean forWriter) {
    this.lists = lists;
    this.reader = reader;
    this.forWriter = forWriter;
    base = lists.base;
    longKeys = lists.longKeys;
    neighbourField = lists.field(neighbourColumn);
  }

  public final void seek(int owner) {
    long ref = head(owner);
    enter(BlockRef.isBranch(ref) ? descend(ref, false) : ref);
    at = -1;
  }

  public final void seekEnd(int owner) {
    long ref = head(owner);
    enter(BlockRef.isBranch(ref) ? descend(ref, true) : ref);
    at = size;
  }

  public final void seekFrom(int owner, long key) {
    seekBelow(owner, key);
    at--;
  }

  public final void seekBelow(int owner, long key) {
    long ref = head(owner);
    enter(BlockRef.isBranch(ref) ? descendTo(ref, key) : ref);
    at = lists.countBelow(leaf, size, key);
  }

  /** Moves before the first entry that is greater than {@code entry}, column by column. */
  public final void seekAfter(int owner, long[] entry) {
    long ref = head(owner);
    while (BlockRef.isBranch(ref)) {
      ref = child(ref, lists.branches.floor(ref, entry));
    }
    enter(ref);
    at = lists.leaves.floor(ref, entry);
  }

  public final boolean next() {
    return ++at < size || enterNext();
  }

  public final boolean previous() {
    return --at >= 0 || enterPrevious();
  }

  public final int nextRun() {
    if (!next()) {
      return 0;
    }
    runStart = at;
    runLength = size - at;
    at = size - 1;
    return runLength;
  }

  public final int previousRun() {
    if (!previous()) {
      return 0;
    }
    runStart = 0;
    runLength = at + 1;
    at = 0;
    return runLength;
  }

  public final int neighbour() {
    return Memory.getInt(neighbours + 4L * current());
  }

  public final int neighbour(int i) {
    return Memory.getInt(neighbours + 4L * runStart + 4L * inRun(i));
  }

  public final long key() {
    return longKeys ? Memory.getLong(leaf + 8L * current()) : Memory.getInt(leaf + 4L * current());
  }

  public final long key(int i) {
    return longKeys
        ? Memory.getLong(leaf + 8L * runStart + 8L * inRun(i))
        : Memory.getInt(leaf + 4L * runStart + 4L * inRun(i));
  }

  public final int intField(int field) {
    return Memory.getInt(column(field, lists.intFields) + 4L * current());
  }

  public final int intField(int field, int i) {
    return Memory.getInt(column(field, lists.intFields) + 4L * runStart + 4L * inRun(i));
  }

  public final long longField(int field) {
    return Memory.getLong(column(field, lists.longFields) + 8L * current());
  }

  public final long longField(int field, int i) {
    return Memory.getLong(column(field, lists.longFields) + 8L * runStart + 8L * inRun(i));
  }

  /** Writes the run's neighbours into an array, each in the low half of a tag. */
  public final void copyNeighbours(long tag, long[] into, int at) {
    copy(neighbours, tag, into, at);
  }

  /** As {@link #copyNeighbours}, for an int field. */
  public final void copyField(int field, long tag, long[] into, int at) {
    copy(column(field, lists.intFields), tag, into, at);
  }

  private void copy(long column, long tag, long[] into, int at) {
    long first = column + 4L * runStart;
    for (int i = 0; i < runLength; i++) {
      into[at + i] = tag | Memory.getInt(first + 4L * i);
    }
  }

  /** Lets go of the list, whose blocks may be reused once the reader has ended. */
  public final void release() {
    depth = 0;
    enter(0);
    at = 0;
  }

  private int current() {
    if (at < 0 || at >= size) {
      throw noEntry();
    }
    return at;
  }

  private int inRun(int i) {
    if (i < 0 || i >= runLength) {
      throw noEntry();
    }
    return i;
  }

  private RuntimeException noEntry() {
    return reader.version < 0
        ? Version.refusal(reader.version)
        : new IllegalStateException("The cursor has no such entry. Step to one first.");
  }

  private long column(int field, long fieldsOfWidth) {
    if (((fieldsOfWidth >>> field) & 1) == 0 || (field >>> 6) != 0) {
      throw new IllegalArgumentException("This list has no such field of that type.");
    }
    return leaf + (long) capacity * field;
  }

  private long head(int owner) {
    long readerVersion = reader.version;
    long ref = lists.heads.getLong(owner, readerVersion);
    version = forWriter ? lists.pin() : readerVersion;
    depth = 0;
    return ref;
  }

  private void enter(long ref) {
    leaf = base + BlockRef.offset(ref);
    capacity = BlockRef.capacity(ref);
    neighbours = leaf + (long) capacity * neighbourField;
    size = BlockRef.size(ref);
    runLength = 0;
  }

  private boolean enterNext() {
    if (depth > 0 && enterSibling(1)) {
      at = 0;
      return true;
    }
    Version.requireLive(reader.version);
    at = size;
    return false;
  }

  private boolean enterPrevious() {
    if (depth > 0 && enterSibling(-1)) {
      at = size - 1;
      return true;
    }
    Version.requireLive(reader.version);
    at = -1;
    return false;
  }

  private boolean enterSibling(int step) {
    for (int level = depth - 1; level >= 0; level--) {
      long branch = path[2 * level];
      int i = (int) path[2 * level + 1] + step;
      if (i >= 0 && i < BlockRef.size(branch)) {
        depth = level;
        enter(descend(child(branch, i), step < 0));
        Version.requireLive(reader.version);
        return true;
      }
    }
    return false;
  }

  private long descend(long from, boolean toLast) {
    long ref = from;
    while (BlockRef.isBranch(ref)) {
      ref = child(ref, toLast ? BlockRef.size(ref) - 1 : 0);
    }
    return ref;
  }

  private long descendTo(long from, long key) {
    long ref = from;
    while (BlockRef.isBranch(ref)) {
      ref = child(ref, lists.childFor(ref, key));
    }
    return ref;
  }

  private long child(long branch, int i) {
    if (2 * depth == path.length) {
      path = Arrays.copyOf(path, path.length + 4);
    }
    path[2 * depth] = branch;
    path[2 * depth++ + 1] = i;
    return lists.word(BlockLayout.childOffset(branch, i), version);
  }
}
