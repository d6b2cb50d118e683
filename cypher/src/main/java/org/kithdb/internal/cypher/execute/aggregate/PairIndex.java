package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers pairs of a prefix and a key as a {@link KeyIndex} does, but with no hash table of pairs
 * while the rows come in runs that have one half in common: the <em>lead</em>. An expansion gives
 * its rows so.
 *
 * <p>Each value of the other half is marked with its pair in the current run. A lead that comes
 * back marks its earlier pairs again. Once that has cost more than the rows did, it hashes.
 */
final class PairIndex {
  /** The half that is expected to stay the same for many rows. */
  enum Lead {
    PREFIX,
    KEY,
    NEITHER;

    /** Of two halves, each as deep as the latest column that it is read from. */
    static Lead of(int prefixDepth, int keyDepth) {
      return prefixDepth < 0 || keyDepth < 0 || prefixDepth == keyDepth
          ? NEITHER
          : prefixDepth < keyDepth ? PREFIX : KEY;
    }
  }

  private static final int FREE_MARKS = 1024;
  private static final int NONE = -1;
  private static final int[] NO_INTS = {};
  private static final long[] NO_MARKS = {};

  private final boolean keyLeads;

  /** Numbers the keys alone, or once it {@link #hashes}, the pairs. */
  private KeyIndex index = new KeyIndex();

  private boolean hashes;
  private int size;
  private int[] keyNumbers = NO_INTS;

  /** By pair: its halves, and the pair before it with the same lead. */
  private int[] leads = NO_INTS;

  private int[] others = NO_INTS;
  private int[] earlier = NO_INTS;

  /** By lead: its latest pair, plus one. */
  private int[] latest = NO_INTS;

  /** By other half: a lead plus one in the high half, and their pair in the low half. */
  private long[] marks = NO_MARKS;

  private int current = NONE;
  private long allowedMarks = FREE_MARKS;

  PairIndex(Lead lead) {
    keyLeads = lead == Lead.KEY;
    hashes = lead == Lead.NEITHER;
  }

  int size() {
    return hashes ? index.size() : size;
  }

  long key(int pair) {
    return index.key(hashes ? pair : (keyLeads ? leads : others)[pair]);
  }

  int prefix(int pair) {
    return hashes ? index.prefix(pair) : (keyLeads ? others : leads)[pair];
  }

  /** What it takes, with the room that it needs to grow once. */
  long bytes() {
    return index.bytes()
        + 3L * Integer.BYTES * (3L * leads.length + latest.length + 2L * marks.length);
  }

  /** Replaces each prefix by the number of its pair. */
  void number(int[] prefixes, long[] keys, boolean @Nullable [] nulls, int count) {
    if (hashes) {
      index.number(prefixes, keys, nulls, count);
      return;
    }
    keyNumbers = keyNumbers.length < count ? new int[2 * count] : keyNumbers;
    Arrays.fill(keyNumbers, 0, count, 0);
    index.number(keyNumbers, keys, nulls, count);
    int prefixLimit = 0;
    for (int row = 0; row < count; row++) {
      prefixLimit = Math.max(prefixLimit, prefixes[row] + 1);
    }
    makeRoom(count, keyLeads ? index.size() : prefixLimit, keyLeads ? prefixLimit : index.size());
    allowedMarks += count;
    int[] leadOfRow = keyLeads ? keyNumbers : prefixes;
    int done = mark(leadOfRow, keyLeads ? prefixes : keyNumbers, count, prefixes);
    if (done < count) {
      startHashing();
      int[] rest = Arrays.copyOfRange(prefixes, done, count);
      boolean[] restNulls = nulls == null ? null : Arrays.copyOfRange(nulls, done, count);
      index.number(rest, Arrays.copyOfRange(keys, done, count), restNulls, rest.length);
      System.arraycopy(rest, 0, prefixes, done, rest.length);
    }
  }

  /** Returns how many rows it has numbered, which is fewer than all if it must start hashing. */
  private int mark(int[] leadOfRow, int[] otherOfRow, int count, int[] pairs) {
    for (int row = 0; row < count; row++) {
      int lead = leadOfRow[row];
      if (lead != current && !resume(lead)) {
        return row;
      }
      int other = otherOfRow[row];
      if (marks[other] >>> Integer.SIZE != lead + 1) {
        leads[size] = lead;
        others[size] = other;
        earlier[size] = latest[lead] - 1;
        marks[other] = markOf(lead, size);
        latest[lead] = ++size;
      }
      pairs[row] = (int) marks[other];
    }
    return count;
  }

  private boolean resume(int lead) {
    current = lead;
    for (int pair = latest[lead] - 1; pair != NONE; pair = earlier[pair]) {
      marks[others[pair]] = markOf(lead, pair);
      allowedMarks--;
    }
    return allowedMarks >= 0;
  }

  private static long markOf(int lead, int pair) {
    return (lead + 1L) << Integer.SIZE | pair;
  }

  private void makeRoom(int rows, int leadLimit, int otherLimit) {
    if (leads.length < size + rows) {
      leads = Arrays.copyOf(leads, KeyIndex.grown(size + rows));
      others = Arrays.copyOf(others, leads.length);
      earlier = Arrays.copyOf(earlier, leads.length);
    }
    latest = latest.length < leadLimit ? Arrays.copyOf(latest, 2 * leadLimit) : latest;
    marks = marks.length < otherLimit ? Arrays.copyOf(marks, 2 * otherLimit) : marks;
  }

  private void startHashing() {
    var pairs = new KeyIndex();
    int[] prefixes = new int[size];
    long[] keys = new long[size];
    boolean[] nulls = new boolean[size];
    for (int pair = 0; pair < size; pair++) {
      prefixes[pair] = prefix(pair);
      keys[pair] = key(pair);
      nulls[pair] = index.isNull((keyLeads ? leads : others)[pair]);
    }
    pairs.number(prefixes, keys, nulls, size);
    index = pairs;
    hashes = true;
    leads = others = earlier = latest = keyNumbers = NO_INTS;
    marks = NO_MARKS;
  }
}
