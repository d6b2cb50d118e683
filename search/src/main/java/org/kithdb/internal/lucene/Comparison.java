package org.kithdb.internal.lucene;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.Documents;

/** Finds the places in which a cache's documents differ from the graph's. */
final class Comparison {
  /** Reads the graph's content in some places. */
  interface Source {
    List<Encoding.@Nullable Content> read(long[] places);
  }

  static final int READ_AT_ONCE = 256;

  private final Source source;
  private final long[] places;
  private final BitSet cached = new BitSet();
  private final LongStream.Builder different = LongStream.builder();

  private Comparison(Source source, long[] places) {
    this.source = source;
    this.places = places;
  }

  /**
   * The places whose documents are wrong, missing or left over, ascending.
   *
   * @param places all that should be compared, ascending
   */
  static long[] differences(List<LeafReader> segments, long[] places, Source source)
      throws IOException {
    var comparison = new Comparison(source, places);
    for (LeafReader segment : segments) {
      comparison.compare(segment);
    }
    comparison.findMissing();
    return Documents.sortedOnce(comparison.different.build());
  }

  private void compare(LeafReader segment) throws IOException {
    BinaryDocValues keys = DocValues.getBinary(segment, Encoding.KEY);
    Bits live = segment.getLiveDocs();
    var chunk = new ArrayList<Encoding.Key>();
    for (int doc = 0; doc < segment.maxDoc(); doc++) {
      if (live == null || live.get(doc)) {
        chunk.add(Encoding.Key.read(keys, doc));
      }
      if (chunk.size() == READ_AT_ONCE || doc == segment.maxDoc() - 1) {
        compare(chunk);
        chunk.clear();
      }
    }
  }

  private void compare(List<Encoding.Key> keys) {
    var contents = source.read(keys.stream().mapToLong(Encoding.Key::place).toArray());
    for (int i = 0; i < keys.size(); i++) {
      Encoding.Key key = keys.get(i);
      Encoding.Content content = contents.get(i);
      int index = Arrays.binarySearch(places, key.place());
      if (index < 0 || cached.get(index) || content == null || content.hash() != key.hash()) {
        different.add(key.place());
      }
      if (index >= 0) {
        cached.set(index);
      }
    }
  }

  private void findMissing() {
    long[] absent =
        IntStream.range(0, places.length)
            .filter(i -> !cached.get(i))
            .mapToLong(i -> places[i])
            .toArray();
    for (int from = 0; from < absent.length; from += READ_AT_ONCE) {
      long[] chunk = Arrays.copyOfRange(absent, from, Math.min(absent.length, from + READ_AT_ONCE));
      var contents = source.read(chunk);
      IntStream.range(0, chunk.length)
          .filter(i -> contents.get(i) != null)
          .forEach(i -> different.add(chunk[i]));
    }
  }
}
