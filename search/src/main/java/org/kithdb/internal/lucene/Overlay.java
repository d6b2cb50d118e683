package org.kithdb.internal.lucene;

import java.io.IOException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.index.Documents;

/**
 * A small Lucene index on the heap, of the documents that a transaction cannot take from the cache.
 */
final class Overlay {
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final Encoding encoding;
  private final IndexWriter writer;
  private @Nullable DirectoryReader reader;
  private long characters;

  /** It has no thread and no file, and so need not be closed. */
  Overlay(Encoding encoding) throws IOException {
    this.encoding = encoding;
    IndexWriterConfig config =
        encoding
            .newConfig()
            .setMergeScheduler(new SerialMergeScheduler())
            .setUseCompoundFile(false);
    writer = new IndexWriter(new ByteBuffersDirectory(), config.setMaxFullFlushMergeWaitMillis(0));
  }

  /** Reads some places again, and returns a reader that lasts until the next call. */
  DirectoryReader update(Documents seen, long[] places) throws IOException {
    for (long place : places) {
      Encoding.Content content = encoding.content(seen, place);
      if (content != null) {
        characters +=
            content.fields().stream().mapToLong(field -> field.stringValue().length()).sum();
      }
      if (characters > MOST_BYTES) {
        throw new LimitException(
            "This transaction sees more text that is not indexed than fits in memory. Search in a"
                + " new transaction, once this one has ended.");
      }
      Encoding.put(writer, place, content);
    }
    DirectoryReader former = reader;
    DirectoryReader next = DirectoryReader.open(writer);
    reader = next;
    IOUtils.close(former);
    return next;
  }
}
