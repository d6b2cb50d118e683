package org.kithdb.internal.checkpoint;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.FileHeader;

/** Reads the checkpoint that is on disk now. Every page it hands out has passed its checksum. */
final class PageReader implements Closeable {
  private static final int PAGES_WORTH_A_THREAD = 1024;
  private static final int MAX_THREADS = 8;

  interface Visitor {
    void visit(int page, MemorySegment content);
  }

  final Manifest manifest;

  private final DiskFile checkpoint;
  private final DiskFile graph;
  private final String checkpointName;
  private final String graphName;

  PageReader(Disk disk) throws IOException {
    checkpointName = disk.describe(DatabaseFiles.CHECKPOINT);
    checkpoint = FileErrors.openRequired(disk, DatabaseFiles.CHECKPOINT);
    try {
      manifest = Manifest.read(checkpoint, checkpointName);
      var files = new Generation(disk, manifest.origin.generation());
      graphName = files.describe(DatabaseFiles.GRAPH);
      graph = openGraph(files, manifest);
    } catch (IOException | RuntimeException e) {
      checkpoint.close();
      throw e;
    }
  }

  private static DiskFile openGraph(Disk disk, Manifest manifest) throws IOException {
    String name = disk.describe(DatabaseFiles.GRAPH);
    DiskFile graph = FileErrors.openRequired(disk, DatabaseFiles.GRAPH);
    try {
      FileHeader.GRAPH.verify(graph, name, manifest.origin.identity());
      // It may be longer: a checkpoint that was never published had begun to extend it.
      if (graph.size() < Pages.bytes(manifest.pageCount())) {
        throw FileErrors.wrongLength(name, Pages.bytes(manifest.pageCount()), graph.size());
      }
      return graph;
    } catch (IOException | RuntimeException e) {
      graph.close();
      throw e;
    }
  }

  /** Reads one page from whichever file has its true version. */
  void read(int page, MemorySegment target) throws IOException {
    int index = manifest.carriedIndex(page);
    long offset = index < 0 ? Pages.bytes(page) : manifest.carriedOffset(index);
    (index < 0 ? graph : checkpoint).read(offset, target);
    verify(page, target, index < 0 ? graphName : checkpointName, offset);
  }

  private void verify(int page, MemorySegment content, String file, long offset) {
    FileErrors.requireChecksum(file, offset, manifest.checksums[page], Bytes.checksum(content));
  }

  /** Visits every page, from several threads if there are many. None outlives the call. */
  void forEach(Visitor visitor) throws IOException {
    var next = new AtomicInteger();
    var failure = new AtomicReference<@Nullable RuntimeException>();
    Runnable scan =
        () -> {
          try {
            scan(next, visitor);
          } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
            next.set(manifest.pageCount());
          }
        };
    int cores = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
    int threads = Math.min(cores, manifest.pageCount() / PAGES_WORTH_A_THREAD);
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      helpers.add(CompletableFuture.runAsync(scan, Thread.ofPlatform().name("kith-load")::start));
    }
    try {
      scan.run();
    } finally {
      CompletableFuture.allOf(helpers.toArray(CompletableFuture<?>[]::new)).join();
    }
    RuntimeException failed = failure.get();
    if (failed != null) {
      throw failed;
    }
  }

  private void scan(AtomicInteger next, Visitor visitor) {
    MemorySegment buffer = Pages.buffer(Pages.PER_TRANSFER);
    try {
      for (int first; (first = next.getAndAdd(Pages.PER_TRANSFER)) < manifest.pageCount(); ) {
        int count = Math.min(Pages.PER_TRANSFER, manifest.pageCount() - first);
        graph.read(Pages.bytes(first), Pages.slice(buffer, 0, count));
        for (int page = first; page < first + count; page++) {
          MemorySegment content = Pages.slice(buffer, page - first, 1);
          if (manifest.carriedIndex(page) < 0) {
            verify(page, content, graphName, Pages.bytes(page));
          } else {
            read(page, content);
          }
          visitor.visit(page, content);
        }
      }
    } catch (IOException e) {
      throw FileErrors.failed("read " + graphName, e);
    }
  }

  /** The checkpoint as an image in which every page has changed. */
  PageImage asImage() {
    return new PageImage() {
      @Override
      public int pageCount() {
        return manifest.pageCount();
      }

      @Override
      public int[] changedPages() {
        return IntStream.range(1, pageCount()).toArray();
      }

      @Override
      public void read(int page, MemorySegment target) {
        try {
          PageReader.this.read(page, target);
        } catch (IOException e) {
          throw FileErrors.failed("read " + graphName, e);
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    try (checkpoint) {
      graph.close();
    }
  }
}
