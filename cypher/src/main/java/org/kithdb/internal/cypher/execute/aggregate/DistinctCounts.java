package org.kithdb.internal.cypher.execute.aggregate;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Vector;

/** {@code count(DISTINCT x)}, by one set of pairs of a group and a value for all the groups. */
final class DistinctCounts implements Accumulator {
  private final KeyEncoder encoder;
  private final PairIndex pairs;
  private final Counts counts = new Counts(null);
  private int[] prefixes = {};

  DistinctCounts(KeyEncoder encoder, PairIndex.Lead lead) {
    this.encoder = encoder;
    pairs = new PairIndex(lead);
  }

  @Override
  public void grow(int groups) {
    counts.grow(groups);
  }

  @Override
  public void add(Batch batch, int[] groups, long @Nullable [] weights) {
    Vector codes = encoder.encode(batch);
    prefixes = prefixes.length < batch.size ? new int[2 * batch.size] : prefixes;
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      prefixes[count] = groups[row];
      codes.values[count] = codes.values[row];
      count += codes.nulls[row] ? 0 : 1;
    }
    addPairs(codes.values, count);
  }

  private void addPairs(long[] codes, int count) {
    int known = pairs.size();
    pairs.number(prefixes, codes, null, count);
    for (int pair = known; pair < pairs.size(); pair++) {
      prefixes[pair - known] = pairs.prefix(pair);
    }
    counts.countEach(prefixes, pairs.size() - known);
  }

  @Override
  public void merge(Accumulator other, int[] groups, int count) {
    var that = (DistinctCounts) other;
    long[] codes = new long[Batch.FULL];
    prefixes = new int[Batch.FULL];
    for (int first = 0; first < that.pairs.size(); first += Batch.FULL) {
      int size = Math.min(Batch.FULL, that.pairs.size() - first);
      for (int i = 0; i < size; i++) {
        prefixes[i] = groups[that.pairs.prefix(first + i)];
        codes[i] = that.pairs.key(first + i);
      }
      encoder.translate(that.encoder, codes, size);
      addPairs(codes, size);
    }
  }

  @Override
  public Object result(int group) {
    return counts.result(group);
  }

  @Override
  public long rank(int group) {
    return counts.rank(group);
  }

  @Override
  public long bytes() {
    return encoder.bytes() + pairs.bytes() + counts.bytes();
  }
}
