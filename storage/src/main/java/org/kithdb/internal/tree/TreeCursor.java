package org.kithdb.internal.tree;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import org.kithdb.internal.store.Version;

/**
 * Visits a tree's keys in one direction. The writer's cursor survives changes: it goes on from the
 * key that it was at.
 */
public final class TreeCursor {
  private final OrderedTree tree;
  private final Version reader;
  private final int step;
  private final byte[] bound;
  private final byte[] key = Page.newKeyBuffer();
  private int length = -1;

  /** By level: the pages on the way to the key, and the index in each. Empty at the end. */
  private long[] pages = {};

  private int[] indexes = {};
  private int changes;

  /** Starts at the first key from {@code bound} on, or if descending at the last one below it. */
  public TreeCursor(OrderedTree tree, Version reader, boolean descending, byte[] bound) {
    this.tree = tree;
    this.reader = reader;
    this.bound = bound;
    step = descending ? -1 : 1;
    seek(bound);
  }

  /** Moves to the next key, and returns whether there is one. */
  public boolean next() {
    long version = reader.version;
    Version.requireLive(version);
    if (version == LATEST && changes != tree.changes() && pages.length > 0) {
      seek(length < 0 ? bound : step < 0 ? copyOfKey() : Arrays.copyOf(copyOfKey(), length + 1));
    }
    int level = 0;
    while (level < pages.length && !advance(level)) {
      level++;
    }
    if (level == pages.length) {
      pages = new long[0];
      return false;
    }
    for (; level > 0; level--) {
      pages[level - 1] = tree.child(pages[level], indexes[level], version);
      indexes[level - 1] = step > 0 ? 0 : Page.count(tree.base() + pages[level - 1]) - 1;
    }
    length = Page.readKey(tree.base() + pages[0], indexes[0], key);
    return true;
  }

  /** The array that starts with the key, until the next move. */
  public byte[] key() {
    return key;
  }

  public int length() {
    return length;
  }

  public byte[] copyOfKey() {
    return Arrays.copyOf(key, length);
  }

  /** Compares the key with another. */
  public int compareTo(byte[] other) {
    return Arrays.compareUnsigned(key, 0, length, other, 0, other.length);
  }

  private boolean advance(int level) {
    indexes[level] += step;
    return indexes[level] >= 0 && indexes[level] < Page.count(tree.base() + pages[level]);
  }

  private void seek(byte[] target) {
    long version = reader.version;
    changes = tree.changes();
    long page = tree.root(version);
    int levels = page == 0 ? 0 : Page.level(tree.base() + page) + 1;
    pages = new long[levels];
    indexes = new int[levels];
    for (int level = levels - 1; level > 0; level--) {
      pages[level] = page;
      indexes[level] = Page.findChild(tree.base() + page, target);
      page = tree.child(page, indexes[level], version);
    }
    if (levels > 0) {
      int index = Page.find(tree.base() + page, target);
      pages[0] = page;
      indexes[0] = (index < 0 ? ~index : index) - (step > 0 ? 1 : 0);
    }
  }
}
