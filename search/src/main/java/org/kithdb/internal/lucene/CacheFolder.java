package org.kithdb.internal.lucene;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.kithdb.internal.index.StoredSearchIndex;

/** Where one index keeps its files: in a folder that is named for its element's id. */
record CacheFolder(Path path) {
  static CacheFolder of(Path caches, StoredSearchIndex index) {
    return new CacheFolder(caches.resolve(Integer.toString(index.id)));
  }

  /** Removes what a crash left of dropped indexes. */
  static void deleteOthers(Path caches, List<StoredSearchIndex> kept) {
    List<CacheFolder> wanted = kept.stream().map(index -> of(caches, index)).toList();
    try (Stream<Path> folders = Files.list(caches)) {
      for (CacheFolder folder : folders.map(CacheFolder::new).toList()) {
        if (!wanted.contains(folder)) {
          folder.delete();
        }
      }
    } catch (IOException | UncheckedIOException e) {
      Indexer.LOG.log(Level.WARNING, "Could not tidy {0}: {1}", caches, e);
    }
  }

  /** The database's lock covers it. A mapped file, unlike a channel, outlives an interrupt. */
  Directory open(boolean readOnly) throws IOException {
    if (readOnly && !Files.isDirectory(path)) {
      return new ByteBuffersDirectory();
    }
    var files = new MMapDirectory(path, NoLockFactory.INSTANCE);
    return readOnly ? new CopyOnWriteDirectory(files) : files;
  }

  void delete() throws IOException {
    IOUtils.rm(path);
  }
}
