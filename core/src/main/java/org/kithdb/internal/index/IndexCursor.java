package org.kithdb.internal.index;

import static org.kithdb.internal.index.IndexEntry.CUT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.agrona.collections.LongArrayList;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tree.TreeCursor;

/** Gives the ids of exactly the nodes or edges in a range of an index, by value and then by id. */
public final class IndexCursor {
  @SuppressWarnings("ArrayRecordComponent")
  private record Hit(byte[] key, long place) {}

  private static final Comparator<Hit> ORDER =
      Comparator.comparing(Hit::key, Arrays::compareUnsigned).thenComparingLong(Hit::place);

  private final ValueIndex index;
  private final IndexRange range;
  private final boolean descending;
  private final Version reader;
  private final long commit;

  /** The bounds of the entries, which are wider than the range's where those are long. */
  private final byte[] from;

  private final byte[] to;
  private final TreeCursor entries;

  /** What is left of the last run of entries that were cut alike, with the next one last. */
  private List<Hit> run = List.of();

  /** Whether the tree's cursor is at an entry that has not been dealt with. */
  private boolean ahead;

  IndexCursor(ValueIndex index, IndexRange range, boolean descending, Version reader, long commit) {
    this.index = index;
    this.range = range;
    this.descending = descending;
    this.reader = reader;
    this.commit = commit;
    if (range.from.length >= CUT && range.fixed == index.scope().properties().size()) {
      from = IndexEntry.stored(range.from);
      to = IndexRange.after(from);
    } else {
      from = range.from.length <= CUT ? range.from : Arrays.copyOf(range.from, CUT);
      to = range.to.length <= CUT ? range.to : IndexRange.after(Arrays.copyOf(range.to, CUT));
    }
    entries = new TreeCursor(index.tree, reader, descending, descending ? to : from);
  }

  /** The next id, or {@link Ids#NULL} at the end. */
  public long next() {
    while (run.isEmpty()) {
      if (!ahead && !step()) {
        return Ids.NULL;
      }
      ahead = false;
      if (!IndexEntry.isCut(entries.length())) {
        return idAt(place());
      }
      readRun();
    }
    return idAt(run.removeLast().place());
  }

  /** Fills an array, and returns how much of it. That is less than its length only at the end. */
  public int next(long[] ids) {
    int count = 0;
    for (long id; count < ids.length && (id = next()) != Ids.NULL; ) {
      ids[count++] = id;
    }
    return count;
  }

  /** All that are left. */
  public long[] toArray() {
    var ids = new LongArrayList();
    for (long id = next(); id != Ids.NULL; id = next()) {
      ids.addLong(id);
    }
    return ids.toLongArray();
  }

  private boolean step() {
    return entries.next()
        && (descending ? entries.compareTo(from) >= 0 : entries.compareTo(to) < 0);
  }

  /** Tests and sorts the entries that were cut to the same bytes, by the graph's values. */
  private void readRun() {
    byte[] first = entries.copyOfKey();
    run = new ArrayList<>();
    do {
      long place = place();
      byte[] key = index.keyOf(index.coverage.table(place), Ids.row(place), commit, reader.version);
      if (key != null && range.contains(key)) {
        run.add(new Hit(key, place));
      }
      ahead = step();
    } while (ahead
        && IndexEntry.isCut(entries.length())
        && Arrays.equals(first, 0, CUT, entries.key(), 0, CUT));
    run.sort(descending ? ORDER : ORDER.reversed());
  }

  private long place() {
    return IndexEntry.place(entries.key(), entries.length());
  }

  private long idAt(long place) {
    return index.scope().onEdges()
        ? index.coverage.table(place).idOf(Ids.row(place), reader.version)
        : place;
  }
}
