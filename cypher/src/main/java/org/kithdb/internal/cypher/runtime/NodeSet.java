package org.kithdb.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;

/** A set of nodes as a bit for each row, which also lists them in the order that they came. */
public final class NodeSet {
  private static final long[] NO_BITS = {};
  private static final long MOST_SPARE_BYTES = 4 << 20;
  private static final BlockingQueue<NodeSet> SPARE = new ArrayBlockingQueue<>(16);

  private final LongList members = new LongList();
  private long[][] bits = {};
  private long bitBytes;
  private @Nullable Budget budget;
  private long paidBytes;

  private NodeSet() {}

  /** An empty set, until the frame is closed. */
  public static NodeSet borrow(Frame frame) {
    NodeSet set = Objects.requireNonNullElseGet(SPARE.poll(), NodeSet::new);
    set.budget = frame.budget;
    frame.atEnd(set::giveBack);
    return set;
  }

  private void giveBack() {
    budget = null;
    paidBytes = 0;
    if (bitBytes + (long) Long.BYTES * members.items.length <= MOST_SPARE_BYTES) {
      clear();
      var _ = SPARE.offer(this);
    }
  }

  public int size() {
    return members.size;
  }

  /** The nodes by their order of arrival. The array is valid until the next addition. */
  public long[] members() {
    return members.items;
  }

  public boolean contains(long node) {
    return bitOf(node) != 0;
  }

  /** 1 for a member, and otherwise 0. */
  public int bitOf(long node) {
    int table = Ids.table(node);
    long[] words = table < bits.length ? bits[table] : NO_BITS;
    int word = Ids.row(node) >>> 6;
    return word < words.length ? (int) (words[word] >>> node) & 1 : 0;
  }

  public void add(long node) {
    members.reserve(1);
    append(node);
    pay();
  }

  public void addAll(long[] nodes, int count) {
    members.reserve(count);
    for (int i = 0; i < count; i++) {
      append(nodes[i]);
    }
    pay();
  }

  /** Writes the node either way, since whether it is new is a branch that no processor predicts. */
  private void append(long node) {
    int table = Ids.table(node);
    int word = Ids.row(node) >>> 6;
    long[] words = table < bits.length ? bits[table] : NO_BITS;
    if (word >= words.length) {
      words = grow(table, word);
    }
    long before = words[word];
    words[word] = before | (1L << node);
    members.items[members.size] = node;
    members.size += (int) (~before >>> node) & 1;
  }

  private long[] grow(int table, int word) {
    if (table >= bits.length) {
      int known = bits.length;
      bits = Arrays.copyOf(bits, table + 1);
      Arrays.fill(bits, known, table + 1, NO_BITS);
    }
    int length = word + word / 2 + 1;
    long bytes = (long) Long.BYTES * (length - bits[table].length);
    requireNonNull(budget).hold(bytes);
    bitBytes += bytes;
    bits[table] = Arrays.copyOf(bits[table], length);
    return bits[table];
  }

  private void pay() {
    long bytes = (long) Long.BYTES * members.size;
    if (bytes > paidBytes) {
      requireNonNull(budget).hold(2 * bytes - paidBytes);
      paidBytes = 2 * bytes;
    }
  }

  public void clear() {
    if (members.size > bitBytes / Long.BYTES / 8) {
      for (long[] words : bits) {
        Arrays.fill(words, 0);
      }
    } else {
      for (int i = 0; i < members.size; i++) {
        bits[Ids.table(members.items[i])][Ids.row(members.items[i]) >>> 6] = 0;
      }
    }
    members.size = 0;
  }
}
