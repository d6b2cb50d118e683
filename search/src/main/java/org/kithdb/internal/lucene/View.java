package org.kithdb.internal.lucene;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.lucene.index.LeafReader;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.ChangeLog;
import org.kithdb.internal.index.Documents;

/**
 * The cache as one transaction may use it. It keeps its generation's files open.
 *
 * @param generation null if there is none, so that every document must be read from the graph
 * @param batches the changes that lie between the generation and the transaction
 */
record View(Documents seen, @Nullable Generation generation, List<ChangeLog.Batch> batches)
    implements Closeable {
  /** The places that the transaction must read from the graph, ascending. */
  long[] pending() {
    return generation == null
        ? seen.places()
        : Documents.sortedOnce(
            LongStream.concat(
                Arrays.stream(generation.stale),
                batches.stream().flatMapToLong(batch -> batch.placesFrom(0))));
  }

  /** At least as many as are {@link #pending}. */
  long backlog() {
    return generation == null
        ? Long.MAX_VALUE
        : generation.stale.length + batches.stream().mapToLong(ChangeLog.Batch::size).sum();
  }

  /** The segments that have all documents but the pending ones. */
  List<LeafReader> segments(long[] pending) throws IOException {
    return generation == null ? List.of() : MaskedReader.segments(generation.reader, pending, seen);
  }

  @Override
  public void close() throws IOException {
    if (generation != null) {
      generation.reader.decRef();
    }
  }
}
