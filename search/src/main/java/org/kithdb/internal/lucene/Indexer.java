package org.kithdb.internal.lucene;

import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.TaskExecutor;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.ChangeLog;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.index.SearchHost;
import org.kithdb.internal.index.StoredSearchIndex;

/**
 * The thread that keeps one index's cache close to the graph. It takes no turn from the writer, and
 * holds each snapshot only to read a few documents.
 *
 * <p>After a failure it starts again from nothing: first on the disk, and then in memory. If that
 * fails too, searches read the graph.
 */
final class Indexer {
  static final System.Logger LOG = System.getLogger("org.kithdb");

  private static final long TICK_NANOS = Duration.ofMillis(100).toNanos();
  private static final long POLL_NANOS = Duration.ofMillis(1).toNanos();

  /** Every round makes a segment, so a few changes wait this long for others. */
  private static final long ROUND_NANOS = Duration.ofSeconds(1).toNanos();

  private static final int MANY_CHANGES = 2048;

  /** A large round is shared. Each thread makes a segment, which every search must then visit. */
  private static final int LEAST_FOR_A_THREAD = 8192;

  private static final int MOST_THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** About as much work as a crash can lose. */
  private static final long SAVE_NANOS = Duration.ofSeconds(30).toNanos();

  /** Ends the work in hand, because the database is closing or the index has ended. */
  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final StoredSearchIndex index;
  private final SearchHost host;
  private final Encoding encoding;
  private final Generations generations;
  private final @Nullable CacheFolder folder;
  private final Thread thread;
  private volatile boolean closing;
  private volatile boolean hurried;
  private volatile boolean gaveUp;
  private volatile boolean distrusted;

  private long savedAt = System.nanoTime();

  Indexer(StoredSearchIndex index, SearchHost host, Encoding encoding, Generations generations) {
    this.index = index;
    this.host = host;
    this.encoding = encoding;
    this.generations = generations;
    folder = host.folder().map(caches -> CacheFolder.of(caches, index)).orElse(null);
    thread = Thread.ofPlatform().name("kith-indexer-" + index.id).daemon().unstarted(this::run);
  }

  void start() {
    thread.start();
  }

  boolean hasEnded() {
    return !thread.isAlive();
  }

  /** Waits for the cache to have what was committed before a transaction, if it ever will. */
  void awaitChanges(Documents seen) {
    long commit = Math.min(seen.commit(), host.visibleCommit());
    await(seen, () -> generations.reach(commit));
  }

  /** Waits for the files to have been compared with the graph. */
  void awaitOpening(Documents seen) {
    await(seen, () -> generations.newest() != null);
  }

  private void await(Documents seen, BooleanSupplier condition) {
    boolean interrupted = false;
    try {
      while (index.since <= host.visibleCommit()
          && !hasEnded()
          && !gaveUp
          && (distrusted || !condition.getAsBoolean())) {
        seen.requireLive();
        hurried = true;
        LockSupport.unpark(thread);
        LockSupport.parkNanos(POLL_NANOS);
        interrupted |= Thread.interrupted();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Has the cache made again, since it was found to be damaged. */
  void distrust() {
    distrusted = true;
    LockSupport.unpark(thread);
  }

  void close() {
    closing = true;
    LockSupport.unpark(thread);
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      while (host.visibleCommit() < index.since) {
        pause();
      }
      for (int failures = 0; failures < 3; failures++) {
        attempt(failures < (host.readOnly() ? 1 : 2) ? folder : null);
        distrusted = false;
      }
      gaveUp = true;
      while (true) {
        index.changes().trim(host.visibleCommit(), host.oldestVersion());
        pause();
      }
    } catch (Stop _) {
      // An index that was rolled back never had files, and another may have its id by now.
      if (index.existsAt(index.since) && isOver()) {
        deleteFiles();
      }
    }
  }

  /** Returns only once the cache is of no more use. */
  private void attempt(@Nullable CacheFolder files) {
    requireRunning();
    try (var cache =
            new Cache(
                files == null ? new ByteBuffersDirectory() : files.open(host.readOnly()),
                encoding,
                index.name());
        Closeable _ = () -> generations.publish(null)) {
      try {
        follow(cache.writer);
      } catch (Stop stop) {
        if (!isOver() && !distrusted) {
          save(cache.writer);
        }
        throw stop;
      }
    } catch (Stop stop) {
      throw stop;
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      LOG.log(
          Level.WARNING,
          "The index {0} must be built again, and is slower until then: {1}",
          index.name(),
          e);
    }
    deleteFiles();
  }

  private void follow(IndexWriter writer) throws IOException {
    Generation newest = compare(writer);
    long roundAt = System.nanoTime();
    while (!distrusted) {
      long commit = host.visibleCommit();
      List<ChangeLog.Batch> batches = index.changes().between(newest.first, commit);
      boolean isDue =
          hurried
              || System.nanoTime() - roundAt > ROUND_NANOS
              || batches.stream().mapToLong(ChangeLog.Batch::size).sum() > MANY_CHANGES;
      if (newest.stale.length > 0 || (isDue && !batches.isEmpty())) {
        hurried = false;
        update(
            writer,
            LongStream.concat(
                Arrays.stream(newest.stale),
                batches.stream().flatMapToLong(batch -> batch.placesFrom(0))));
        newest = publish(DirectoryReader.open(writer), commit, host.visibleCommit(), new long[0]);
        roundAt = System.nanoTime();
      } else {
        if (!newest.reader.isCurrent()) {
          // A merge has finished.
          newest = publish(DirectoryReader.open(writer), newest.first, newest.last, newest.stale);
        }
        pause();
      }
      index.changes().trim(newest.first, host.oldestVersion());
      if (System.nanoTime() - savedAt > SAVE_NANOS) {
        save(writer);
      }
    }
  }

  private Generation compare(IndexWriter writer) throws IOException {
    long first = host.visibleCommit();
    long[] places = read(Documents::places);
    DirectoryReader reader = DirectoryReader.open(writer);
    try {
      List<LeafReader> segments = reader.leaves().stream().map(LeafReaderContext::reader).toList();
      long[] stale = Comparison.differences(segments, places, this::contents);
      reader.incRef();
      return publish(reader, first, host.visibleCommit(), stale);
    } finally {
      reader.decRef();
    }
  }

  private void update(IndexWriter writer, LongStream changed) throws IOException {
    long[] places = Documents.sortedOnce(changed);
    var next = new AtomicInteger();
    Callable<Boolean> share = () -> updateChunks(writer, places, next);
    int threads = Math.clamp(places.length / LEAST_FOR_A_THREAD, 1, MOST_THREADS);
    try (var helpers =
        Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name(thread.getName()).daemon().factory())) {
      // This thread takes part, and hears of the others' failures.
      var _ = new TaskExecutor(helpers).invokeAll(Collections.nCopies(threads, share));
    }
  }

  private boolean updateChunks(IndexWriter writer, long[] places, AtomicInteger next)
      throws IOException {
    for (int from; (from = next.getAndAdd(Comparison.READ_AT_ONCE)) < places.length; ) {
      long[] chunk =
          Arrays.copyOfRange(places, from, Math.min(places.length, from + Comparison.READ_AT_ONCE));
      var contents = contents(chunk);
      for (int i = 0; i < chunk.length; i++) {
        Encoding.put(writer, chunk[i], contents.get(i));
      }
    }
    return true;
  }

  private List<Encoding.@Nullable Content> contents(long[] places) {
    return read(seen -> encoding.contents(seen, places));
  }

  private <T> T read(Function<Documents, T> work) {
    requireRunning();
    return host.read(
        index,
        seen -> {
          // Later commits are not in its log.
          if (!index.existsAt(seen.commit())) {
            throw new Stop();
          }
          return work.apply(seen);
        });
  }

  private Generation publish(DirectoryReader reader, long first, long last, long[] stale)
      throws IOException {
    var generation = new Generation(reader, first, last, stale);
    generations.publish(generation);
    return generation;
  }

  /** Any state is worth saving, since the next opening compares it with the graph. */
  private void save(IndexWriter writer) throws IOException {
    savedAt = System.nanoTime();
    if (folder != null && !host.readOnly() && writer.hasUncommittedChanges()) {
      writer.commit();
    }
  }

  private void deleteFiles() {
    try {
      if (folder != null && !host.readOnly()) {
        folder.delete();
      }
    } catch (IOException e) {
      LOG.log(Level.WARNING, "Could not delete the files of the index {0}: {1}", index.name(), e);
    }
  }

  private void pause() {
    requireRunning();
    LockSupport.parkNanos(TICK_NANOS);
    requireRunning();
  }

  private void requireRunning() {
    if (closing || isOver()) {
      throw new Stop();
    }
  }

  /** Whether it was rolled back, or new snapshots see that it was dropped. */
  private boolean isOver() {
    return !index.existsAt(Math.max(index.since, host.visibleCommit()));
  }
}
