package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.kithdb.error.LimitException;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.value.Encoder;

/**
 * A heap that one writer changes while any number of readers see it as it was.
 *
 * <p>The invariant: whatever a reader can reach changes only one aligned 8-byte word at a time,
 * through {@link #write}, which first records the old value in the {@link History}. Everything else
 * is written where no reader looks yet, in a new block or past the size that readers know, and then
 * linked in by such a word. A block that is unlinked is {@linkplain Blocks#retire retired}, and
 * reused once every older version is out of use.
 *
 * <pre>
 * writer: record old value, raise stamp | fence | store word
 * reader:                    load word  | fence | load stamp; if not below its version, resolve
 * </pre>
 *
 * So a reader that loads a new value also sees the stamp that gives it away. Rolling back stores
 * the old values again and keeps their records, which remain true.
 *
 * <p>A store that is <em>loading</em> has no readers and no history, and threads may change
 * separate structures at once. The store itself is not durable: see the log and the checkpoints.
 */
public final class Store implements AutoCloseable {
  private static final long MANY_RECORDS = 1 << 14;
  private static final long MANY_BYTES = 1 << 20;

  private final Heap heap;
  private final History history;
  private final Blocks blocks;
  private final boolean loading;
  private final NavigableMap<String, Cells> arrays = new TreeMap<>();

  /** The arrays that go when the running transaction commits. */
  private final Set<Cells> retiring = new LinkedHashSet<>();

  /** The version that the running transaction started from. */
  private long start;

  /** No version from here on is in use, so one record for a word is enough. */
  private long unshared;

  private long reclaimedAt;

  public Store(long sizeLimit, boolean loading) {
    this.loading = loading;
    heap = new Heap(sizeLimit);
    try {
      history = new History(sizeLimit / 4);
    } catch (LimitException e) {
      heap.close();
      throw e;
    }
    blocks = new Blocks(heap, loading);
    start = history.position();
    unshared = start;
  }

  public Heap heap() {
    return heap;
  }

  public Blocks blocks() {
    return blocks;
  }

  public boolean isLoading() {
    return loading;
  }

  /** The memory that only a checkpoint, or the end of old readers, can give back. */
  public long memoryBytes() {
    return heap.pages().privateBytes() + history.bytes();
  }

  /** The array of this name, which starts empty. */
  public Cells cells(String name, Cells.Width width) {
    return arrays.computeIfAbsent(name, _ -> new Cells(this, name, width));
  }

  /** Frees the arrays whose names start with {@code prefix}. No reader may ever have had them. */
  public void dropCells(String prefix) {
    for (Cells cells : arrays(prefix)) {
      arrays.remove(cells.name());
      cells.free(now());
      cells.forget();
    }
  }

  /** Gives the arrays whose names start with {@code prefix} another, before anything uses them. */
  public void renameCells(String prefix, String replacement) {
    for (Cells cells : arrays(prefix)) {
      arrays.remove(cells.name());
      cells.rename(replacement + cells.name().substring(prefix.length()));
      arrays.put(cells.name(), cells);
    }
  }

  /** The arrays whose names start with {@code prefix}, by name. For the writer. */
  public List<Cells> arrays(String prefix) {
    return List.copyOf(arrays.subMap(prefix, prefix + Character.MAX_VALUE).values());
  }

  /**
   * Frees the arrays whose names start with {@code prefix}, and the blocks of their {@linkplain
   * Structure structures}, once this transaction has committed and its older readers have gone.
   * Nothing may write to them again, unless it is rolled back.
   */
  public void retire(String prefix) {
    retire(arrays(prefix));
  }

  void retire(List<Cells> retired) {
    retired.stream()
        .filter(retiring::add)
        .map(Cells::structure)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(Structure::retireBlocks);
    // The commit must have a version of its own, to tell the readers that may still look.
    if (!loading) {
      history.add(Heap.ZEROS, 0);
    }
  }

  /** The version that shows the last commit. */
  long committed() {
    return start;
  }

  /** The version that shows all that has been written so far, and nothing written later. */
  public long now() {
    return history.position();
  }

  /** The version that the running transaction started from. It grows with each one that writes. */
  public long transactionStart() {
    return start;
  }

  /** Keeps {@link #now} valid for the writer's own cursors, as it is for readers after a commit. */
  public void share() {
    unshared = history.position();
    blocks.share();
  }

  /** Overwrites a word, and raises {@code stamps[at]}, by which readers will know to resolve it. */
  public void write(long offset, long value, long[] stamps, int at) {
    assert offset % Long.BYTES == 0 : "a reader could see half of the word at " + offset;
    if (!loading) {
      long old = heap.getLong(offset);
      if (old == value) {
        return;
      }
      if (!history.isFresh(offset, unshared)) {
        history.add(offset, old);
        stamps[at] = history.position() - 1;
        VarHandle.storeStoreFence();
      }
      assert stamps[at] >= unshared : "a reader would not know to resolve the word at " + offset;
    }
    heap.putLong(offset, value);
  }

  /** A word as of {@code version}, given the value read from it before its stamp was. */
  public long resolve(long offset, long current, long version) {
    return history.resolve(offset, current, version);
  }

  /** Ends the transaction, and returns the version that shows it. */
  public long commit() {
    start = history.position();
    unshared = start;
    if (!retiring.isEmpty()) {
      freeRetiredArrays();
    }
    blocks.commit(start);
    return start;
  }

  private void freeRetiredArrays() {
    for (Cells cells : retiring) {
      if (arrays.remove(cells.name(), cells)) {
        cells.free(start);
        blocks.afterReaders(cells::forget);
      }
    }
    retiring.clear();
  }

  /** Undoes the transaction, and returns a version that shows the same as the last commit's. */
  public long rollback() {
    for (long record = history.position() - 1; record >= start; record--) {
      heap.putLong(history.offsetAt(record), history.oldValueAt(record));
    }
    retiring.clear();
    blocks.rollback();
    return commit();
  }

  /** Whether a few large transactions have left as much behind as many small ones would. */
  public boolean hasMuchToReclaim() {
    return start - reclaimedAt > MANY_RECORDS || blocks.retiredBytes() > MANY_BYTES;
  }

  /** Frees what only versions before {@code oldest} could reach. For the writer. */
  public void reclaim(long oldest) {
    reclaimedAt = start;
    history.dropBefore(oldest);
    blocks.reclaim(oldest);
  }

  /** Writes all that is needed beside the heap's pages, between transactions. */
  public void save(Encoder out) {
    if (loading) {
      arrays.values().forEach(Cells::freeUnusedChunks);
    }
    heap.save(out);
    blocks.save(out);
    List<Cells> written = arrays.values().stream().filter(cells -> cells.limit() > 0).toList();
    out.putInt(written.size());
    written.forEach(cells -> cells.save(out.putString(cells.name())));
  }

  public void restore(ByteBuffer in) {
    heap.restore(in);
    blocks.restore(in);
    for (int count = in.getInt(); count > 0; count--) {
      String name = Encoder.getString(in);
      arrays.put(name, Cells.restore(this, name, in));
    }
  }

  @Override
  public void close() {
    history.close();
    heap.close();
  }
}
