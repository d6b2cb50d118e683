package org.kithdb.internal.lucene;

import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;

/** An index's open Lucene files. Only its indexer's thread uses it. */
final class Cache implements Closeable {
  private static final String SIGNATURE = "kith";

  /** A larger buffer makes fewer segments, and merging HNSW graphs costs nearly a new build. */
  private static final double BUFFER_MIB =
      Math.clamp(Runtime.getRuntime().maxMemory() >> 24, 4, 256);

  final IndexWriter writer;
  private final Directory directory;

  /** Takes over a directory, and empties it unless its files are whole and of this encoding. */
  Cache(Directory directory, Encoding encoding, String name) throws IOException {
    this.directory = directory;
    try {
      boolean isNew = !isUsable(encoding, name);
      if (isNew) {
        for (String file : directory.listAll()) {
          directory.deleteFile(file);
        }
      }
      writer =
          new IndexWriter(
              directory,
              encoding
                  .newConfig()
                  .setRAMBufferSizeMB(BUFFER_MIB)
                  .setMergeScheduler(new QuietMerges()));
      if (isNew) {
        writer.setLiveCommitData(Map.of(SIGNATURE, encoding.signature()).entrySet());
      }
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(directory);
      throw e;
    }
  }

  /** Lucene trusts most of what it reads, so every checksum comes first. */
  private boolean isUsable(Encoding encoding, String name) {
    try {
      SegmentInfos commit = SegmentInfos.readLatestCommit(directory);
      for (String file : commit.files(false)) {
        try (IndexInput input = directory.openInput(file, IOContext.READONCE)) {
          CodecUtil.checksumEntireFile(input);
        }
      }
      return encoding.signature().equals(commit.getUserData().get(SIGNATURE));
    } catch (IndexNotFoundException _) {
      return false;
    } catch (IOException | RuntimeException e) {
      Indexer.LOG.log(
          Level.WARNING,
          "The files of the index {0} are unusable, and will be made again: {1}",
          name,
          e);
      return false;
    }
  }

  /** Drops whatever has not been committed. */
  @Override
  public void close() throws IOException {
    IOUtils.close(writer, directory);
  }

  /** A failed merge closes the writer, and the indexer reports that. */
  private static final class QuietMerges extends ConcurrentMergeScheduler {
    @Override
    protected void handleMergeException(Throwable failure) {}
  }
}
