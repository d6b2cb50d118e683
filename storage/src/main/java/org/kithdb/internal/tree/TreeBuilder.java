package org.kithdb.internal.tree;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kithdb.internal.tree.Page.Entry;

/** Fills an empty tree from ascending keys, bottom up. It holds one page for each level. */
public final class TreeBuilder {
  /** Leaves room, so that the first insertions do not split every page. */
  private static final int FILL = Page.CAPACITY * 9 / 10;

  /** The page that is being gathered at one level. */
  private static final class Level {
    final List<Entry> entries = new ArrayList<>();
    byte[] lowerBound = {};

    /** What the entries would take without a prefix. */
    int bytes;
  }

  private final OrderedTree tree;
  private final List<Level> levels = new ArrayList<>();
  private long size;

  public TreeBuilder(OrderedTree tree) {
    assert tree.size(LATEST) == 0;
    this.tree = tree;
  }

  /** Adds a key that is above all before it. The builder keeps the array. */
  public void add(byte[] key) {
    OrderedTree.requireLength(key);
    assert size == 0 || Arrays.compareUnsigned(levels.getFirst().entries.getLast().key(), key) < 0;
    add(0, new Entry(key, 0));
    size++;
  }

  /** Makes the keys the tree's. */
  public void finish() {
    if (size == 0) {
      return;
    }
    int level = 0;
    for (; level < levels.size() - 1; level++) {
      flush(level);
    }
    tree.setRoot(tree.newPage(level, levels.get(level).entries));
    tree.setSize(size);
  }

  private void add(int level, Entry entry) {
    if (level == levels.size()) {
      levels.add(new Level());
    }
    Level page = levels.get(level);
    byte[] key = entry.key();
    int cost = Page.cost(level, key.length);
    if (!page.entries.isEmpty()) {
      int prefix = level > 0 ? 0 : Page.commonLength(page.entries.getFirst().key(), key);
      if (page.bytes + cost - prefix * page.entries.size() > FILL) {
        byte[] next = level > 0 ? key : Page.separator(page.entries.getLast().key(), key);
        flush(level);
        page.lowerBound = next;
      }
    }
    page.entries.add(entry);
    page.bytes += cost;
  }

  private void flush(int level) {
    Level page = levels.get(level);
    add(level + 1, new Entry(page.lowerBound, tree.newPage(level, page.entries)));
    page.entries.clear();
    page.bytes = 0;
  }
}
