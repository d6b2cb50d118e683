package org.kithdb.internal.tree;

import static org.kithdb.internal.store.Version.LATEST;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Structure;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tree.Page.Entry;

/**
 * A versioned set of byte strings in unsigned order: a B+-tree of {@link Page}s.
 *
 * <p>The invariant: in a page that a reader can reach, only the words that point to children
 * change, through {@link Store#write}. A transaction's first other change to a page goes to a copy,
 * which one such word links in, and its later ones edit that copy. So snapshots, rollback and
 * recovery are the store's, and the tree has no code for them.
 *
 * <p>A page is freed when it is empty, and is never merged. {@link #copy} packs the keys again.
 */
public final class OrderedTree implements Structure {
  public static final int MAX_KEY_BYTES = 255;

  /** More levels than a heap has pages for. */
  static final int MAX_LEVELS = 24;

  private static final int ROOT = 0;
  private static final int SIZE = 1;

  private final Store store;
  private final Heap heap;
  private final String name;
  private final Cells header;
  private final long[] stamp = new long[1];

  // The rest is the writer's.
  private final long[] path = new long[MAX_LEVELS];
  private final int[] indexes = new int[MAX_LEVELS];
  private LongHashSet ownPages = new LongHashSet();
  private long ownedSince;
  private int changes;

  /**
   * Opens the tree of this name, which starts empty. At most one object may stand for it, since
   * that holds the stamp of its words.
   */
  public OrderedTree(Store store, String name) {
    this.store = store;
    heap = store.heap();
    header = store.cells(name, Cells.Width.LONG);
    this.name = name;
    header.belongTo(this);
  }

  public long size(long version) {
    return header.getLong(SIZE, version);
  }

  /** Returns whether the key is new. */
  public boolean insert(byte[] key) {
    requireLength(key);
    if (root(LATEST) == 0) {
      setRoot(newPage(0, List.of(new Entry(key, 0))));
    } else {
      int depth = descend(key);
      int index = Page.find(heap.base() + path[depth], key);
      if (index >= 0) {
        return false;
      }
      insertAt(depth, ~index, new Entry(key, 0));
    }
    setSize(size(LATEST) + 1);
    return true;
  }

  /** Returns whether the key was there. */
  public boolean remove(byte[] key) {
    if (root(LATEST) == 0) {
      return false;
    }
    int depth = descend(key);
    indexes[depth] = Page.find(heap.base() + path[depth], key);
    if (indexes[depth] < 0) {
      return false;
    }
    for (; depth >= 0 && count(path[depth]) == 1; depth--) {
      retire(path[depth]);
    }
    if (depth < 0) {
      setRoot(0);
    } else {
      Page.remove(heap, own(depth), indexes[depth]);
      for (long root = root(LATEST); level(root) > 0 && count(root) == 1; root = root(LATEST)) {
        setRoot(child(root, 0, LATEST));
        retire(root);
      }
    }
    setSize(size(LATEST) - 1);
    return true;
  }

  /** Removes every key, and frees the pages once no reader needs them. */
  public void clear() {
    retireBlocks();
    setRoot(0);
    setSize(0);
  }

  @Override
  public void retireBlocks() {
    if (root(LATEST) != 0) {
      retireAll(root(LATEST));
    }
  }

  /** The separators are made anew, so the copy has no trace of a former key. */
  @Override
  public void copy(StoreCopy copy) {
    var builder = new TreeBuilder(new OrderedTree(copy.target(), name));
    var keys = new TreeCursor(this, new Version(copy.version()), false, new byte[0]);
    while (keys.next()) {
      builder.add(keys.copyOfKey());
      copy.advance();
    }
    builder.finish();
  }

  /** Roughly what share of the keys lies below one, from 0 to 1. */
  public double shareBelow(byte[] key, long version) {
    double below = 0;
    double width = 1;
    for (long page = root(version); page != 0; ) {
      boolean isLeaf = level(page) == 0;
      int index =
          isLeaf ? Page.find(heap.base() + page, key) : Page.findChild(heap.base() + page, key);
      width /= count(page);
      below += width * (index < 0 ? ~index : index);
      page = isLeaf ? 0 : child(page, index, version);
    }
    return below;
  }

  /** Reports each fault of its structure, in a phrase. */
  public void check(long version, Consumer<String> faults) {
    long root = root(version);
    long keys = root == 0 ? 0 : check(root, level(root), new byte[0], null, version, faults);
    if (keys != size(version)) {
      faults.accept("its size is stored as %d, and is really %d".formatted(size(version), keys));
    }
  }

  private long check(
      long page,
      int level,
      byte[] from,
      byte @Nullable [] to,
      long version,
      Consumer<String> faults) {
    if (page < 0 || page + Page.BYTES > heap.size() || level(page) != level || count(page) == 0) {
      faults.accept("the page at " + page + " is empty, or is not one of its level");
      return 0;
    }
    List<Entry> entries = Page.entries(heap.base() + page);
    long keys = level == 0 ? entries.size() : 0;
    byte[] lower = from;
    for (int i = 0; i < entries.size(); i++) {
      byte[] key = level > 0 && i == 0 ? from : entries.get(i).key();
      if (Arrays.compareUnsigned(key, lower) < (i == 0 ? 0 : 1)
          || (to != null && Arrays.compareUnsigned(key, to) >= 0)) {
        faults.accept("the page at " + page + " is out of order");
        return keys;
      }
      if (level > 0) {
        byte[] upper = i + 1 < entries.size() ? entries.get(i + 1).key() : to;
        keys += check(child(page, i, version), level - 1, key, upper, version, faults);
      }
      lower = key;
    }
    return keys;
  }

  long base() {
    return heap.base();
  }

  /**
   * Visits the {@linkplain Page#tail last eight bytes} of each key in {@code [from, to)}, in order.
   * Unlike a cursor, it copies and compares no key between the two bounds.
   */
  public void forEachTail(byte[] from, byte[] to, long version, LongConsumer tails) {
    long root = root(version);
    if (root != 0) {
      forEachTail(root, from, to, version, tails);
    }
  }

  private void forEachTail(long page, byte[] from, byte[] to, long version, LongConsumer tails) {
    long address = heap.base() + page;
    if (Page.level(address) == 0) {
      for (int i = Page.ceiling(address, from), end = Page.ceiling(address, to); i < end; i++) {
        tails.accept(Page.tail(address, i));
      }
      return;
    }
    for (int i = Page.findChild(address, from), last = Page.findChild(address, to);
        i <= last;
        i++) {
      forEachTail(child(page, i, version), from, to, version, tails);
    }
  }

  long root(long version) {
    return header.getLong(ROOT, version);
  }

  long child(long branch, int index, long version) {
    long word = Page.childWord(heap.base() + branch, index);
    long child = Memory.getLong(word);
    VarHandle.loadLoadFence();
    return stamp[0] < version ? child : store.resolve(word - heap.base(), child, version);
  }

  /** Differs after each change. For the writer. */
  int changes() {
    return changes;
  }

  void setRoot(long page) {
    header.set(ROOT, page);
  }

  void setSize(long size) {
    header.set(SIZE, size);
    changes++;
  }

  long newPage(int level, List<Entry> entries) {
    long page = allocate();
    Page.write(heap, page, level, entries);
    return page;
  }

  static void requireLength(byte[] key) {
    if (key.length > MAX_KEY_BYTES) {
      throw new IllegalArgumentException("A key of " + key.length + " bytes is too long");
    }
  }

  /** Notes the path to a key's leaf, and returns the leaf's depth. */
  private int descend(byte[] key) {
    int depth = 0;
    for (path[0] = root(LATEST); level(path[depth]) > 0; depth++) {
      indexes[depth] = Page.findChild(heap.base() + path[depth], key);
      path[depth + 1] = child(path[depth], indexes[depth], LATEST);
    }
    return depth;
  }

  private void insertAt(int depth, int index, Entry entry) {
    long page = own(depth);
    if (Page.tryInsert(heap, page, index, entry)) {
      return;
    }
    int level = level(page);
    List<Entry> entries = Page.entries(heap.base() + page);
    entries.add(index, entry);
    if (Page.fit(level, entries)) {
      Page.write(heap, page, level, entries);
      return;
    }
    int split = splitPoint(depth, level, entries, index);
    Page.write(heap, page, level, entries.subList(0, split));
    byte[] first = entries.get(split).key();
    var right =
        new Entry(
            level > 0 ? first : Page.separator(entries.get(split - 1).key(), first),
            newPage(level, entries.subList(split, entries.size())));
    if (depth == 0) {
      setRoot(newPage(level + 1, List.of(new Entry(new byte[0], page), right)));
    } else {
      insertAt(depth - 1, indexes[depth - 1] + 1, right);
    }
  }

  private int splitPoint(int depth, int level, List<Entry> entries, int added) {
    int last = entries.size() - 1;
    if (added == last && isRightmost(depth)) {
      // Ascending keys leave full pages behind.
      return last;
    }
    int prefix = Page.prefixLength(level, entries);
    int split = 0;
    for (int left = (Page.bytes(level, entries) - prefix) / 2; left > 0 && split < last; split++) {
      left -= Page.cost(level, entries.get(split).key().length - prefix);
    }
    if (Page.fit(level, entries.subList(0, split))
        && Page.fit(level, entries.subList(split, last + 1))) {
      return split;
    }
    // The new key has shortened the prefix, so it is at one end, and the others fit without it.
    assert added == 0 || added == last;
    return Math.max(added, 1);
  }

  private boolean isRightmost(int depth) {
    for (int above = 0; above < depth; above++) {
      if (indexes[above] < count(path[above]) - 1) {
        return false;
      }
    }
    return true;
  }

  /** Makes a page of the path one that may be edited, and returns it. */
  private long own(int depth) {
    long page = path[depth];
    if (isOwn(page)) {
      return page;
    }
    long copy = allocate();
    heap.copy(page, copy, Page.BYTES);
    retire(page);
    path[depth] = copy;
    if (depth == 0) {
      setRoot(copy);
      return copy;
    }
    long word = Page.childWord(heap.base() + path[depth - 1], indexes[depth - 1]) - heap.base();
    if (isOwn(path[depth - 1])) {
      heap.putLong(word, copy);
    } else {
      store.write(word, copy, stamp, 0);
    }
    return copy;
  }

  private boolean isOwn(long page) {
    return store.isLoading() || (ownedSince == store.transactionStart() && ownPages.contains(page));
  }

  private long allocate() {
    long page = store.blocks().allocate(Page.BYTES, false);
    if (!store.isLoading()) {
      if (ownedSince != store.transactionStart()) {
        ownedSince = store.transactionStart();
        ownPages = new LongHashSet();
      }
      ownPages.add(page);
    }
    return page;
  }

  private void retire(long page) {
    store.blocks().retire(page, Page.BYTES, false);
  }

  private void retireAll(long page) {
    for (int i = 0; level(page) > 0 && i < count(page); i++) {
      retireAll(child(page, i, LATEST));
    }
    retire(page);
  }

  private int count(long page) {
    return Page.count(heap.base() + page);
  }

  private int level(long page) {
    return Page.level(heap.base() + page);
  }
}
