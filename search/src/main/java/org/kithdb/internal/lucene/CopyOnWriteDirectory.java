package org.kithdb.internal.lucene;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;

/** Starts with the files of a directory that it only reads, and keeps all changes in memory. */
final class CopyOnWriteDirectory extends FilterDirectory {
  private final Directory original;

  /** The original's files that have not been deleted. */
  private final Set<String> inherited = ConcurrentHashMap.newKeySet();

  CopyOnWriteDirectory(Directory original) throws IOException {
    super(new ByteBuffersDirectory());
    this.original = original;
    inherited.addAll(List.of(original.listAll()));
  }

  @Override
  public String[] listAll() throws IOException {
    return Stream.concat(inherited.stream(), Stream.of(in.listAll()))
        .sorted()
        .toArray(String[]::new);
  }

  @Override
  public void deleteFile(String name) throws IOException {
    if (!inherited.remove(name)) {
      in.deleteFile(name);
    }
  }

  @Override
  public long fileLength(String name) throws IOException {
    return holder(name).fileLength(name);
  }

  @Override
  public IndexInput openInput(String name, IOContext context) throws IOException {
    return holder(name).openInput(name, context);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(in, original);
  }

  private Directory holder(String name) {
    return inherited.contains(name) ? original : in;
  }
}
