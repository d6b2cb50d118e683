package org.kithdb.internal.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;

/**
 * The write-ahead log, with group commit.
 *
 * <p>One writer at a time appends records to the open group and goes on. The log's own thread takes
 * that group, writes it as one frame, syncs it and acknowledges it, while the next group fills. It
 * waits a little for a group to reach its {@link GroupTarget}.
 *
 * <pre>
 *   acknowledged        being written          open group
 * ------------------|----------------------|----------------&gt; commits
 *   survives a crash  survives whole or not   is lost
 * </pre>
 *
 * After a failed write or sync nobody knows what the file holds, so the log fails for good. No
 * method notices or clears an interrupt.
 */
public final class Log implements CommitLog, AutoCloseable {
  static final int MAX_RECORD_BYTES = 1 << 30;

  private static final long FULL_GROUP_BYTES = 16 << 20;

  /** Receives the records of a replay. */
  public interface Replayer {
    /** The record is little-endian, from position to limit, and valid only during the call. */
    void apply(long commit, ByteBuffer record);
  }

  /** Hears of each group on the log's thread, before its waiters are released. */
  public interface Listener {
    /** Gives the group's last commit and that commit's attachment. */
    void durable(long commit, Object attachment);

    void failed(StorageException e);
  }

  /** Where a replay ended. */
  public static final class Tail {
    private final long lastCommit;
    final Extent maybeUnsynced;
    final Extent torn;

    Tail(long lastCommit, Extent maybeUnsynced, Extent torn) {
      this.lastCommit = lastCommit;
      this.maybeUnsynced = maybeUnsynced;
      this.torn = torn;
    }

    /** The last commit replayed, or the one the replay started after. */
    public long lastCommit() {
      return lastCommit;
    }
  }

  record Extent(long segment, long from, long to) {}

  private record Waiter(long commit, Completion completion) {}

  private final Disk disk;
  private final FrameWriter writer;
  private final boolean sync;
  private final Listener listener;
  private final Thread thread;
  private final CompletableFuture<@Nullable StorageException> stopped = new CompletableFuture<>();

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition hasWork = lock.newCondition();
  private final Condition hasRoom = lock.newCondition();
  private final PriorityQueue<Waiter> waiters =
      new PriorityQueue<>(Comparator.comparingLong(Waiter::commit));
  private CommitGroup open = new CommitGroup();
  private final GroupTarget target = new GroupTarget();
  private long appended;
  private boolean closing;
  private @Nullable StorageException failure;
  private volatile @Nullable StorageException outsideFailure;

  /** Belongs to the log's thread. */
  private CommitGroup writing = new CommitGroup();

  private volatile long durable;
  private volatile LogPosition position;

  private Log(Disk disk, FrameWriter writer, long lastCommit, boolean sync, Listener listener) {
    this.disk = disk;
    this.writer = writer;
    this.sync = sync;
    this.listener = listener;
    appended = lastCommit;
    durable = lastCommit;
    position = writer.position();
    thread = Thread.ofPlatform().name("kith-log").daemon().unstarted(this::run);
  }

  /** Makes the first segment of an empty log, durably, and returns where the log starts. */
  public static LogPosition create(Disk disk, UUID identity) {
    try {
      Segment.create(disk, identity, 1, Segment.FIRST_BYTES);
      return new LogPosition(1, Segment.FIRST_FRAME);
    } catch (IOException e) {
      throw FileErrors.failed("create " + disk.describe(Segment.name(1)), e);
    }
  }

  /** Whether a log makes files of this name. */
  public static boolean owns(String fileName) {
    return fileName.equals(Segment.UNFINISHED) || Segment.sequenceOf(fileName).isPresent();
  }

  /** Hands over each commit after {@code afterCommit}, in order. Changes nothing on disk. */
  public static Tail replay(
      Disk disk, UUID identity, LogPosition from, long afterCommit, Replayer replayer) {
    try {
      return new Replay(disk, identity, afterCommit, replayer).from(from);
    } catch (IOException e) {
      throw FileErrors.failed("read the log in " + disk.describe(""), e);
    }
  }

  /**
   * Goes on from where a replay ended.
   *
   * @param sync false to acknowledge groups unsynced, so that a power cut may lose the newest
   */
  public static Log open(Disk disk, UUID identity, Tail tail, boolean sync, Listener listener) {
    try {
      var log =
          new Log(disk, new FrameWriter(disk, identity, tail), tail.lastCommit, sync, listener);
      log.thread.start();
      return log;
    } catch (IOException e) {
      throw FileErrors.failed("open the log in " + disk.describe(""), e);
    }
  }

  @Override
  public void append(
      long commit, byte[] record, int length, Object attachment, @Nullable Completion completion) {
    if (length > MAX_RECORD_BYTES) {
      throw new LimitException(
          "A transaction can write 1 GiB, and this one wrote %s bytes. Split it into smaller ones."
              .formatted(length));
    }
    lock.lock();
    try {
      while (open.bytes() > FULL_GROUP_BYTES && failure == null && !isLogThread()) {
        hasRoom.awaitUninterruptibly();
      }
      if (closing) {
        throw new IllegalStateException("The database is closed.");
      }
      if (failure != null) {
        throw rethrown(failure);
      }
      if (commit != appended + 1) {
        throw new IllegalArgumentException("Commit " + commit + " cannot follow " + appended);
      }
      open.add(commit, record, length, attachment);
      if (completion != null) {
        open.completions.add(completion);
      }
      appended = commit;
      if (open.commits() == 1 || isWorthWriting()) {
        hasWork.signal();
      }
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void awaitDurable(long commit) {
    if (commit <= durable) {
      return;
    }
    if (isLogThread()) {
      throw new IllegalStateException("A commit's callback cannot wait for another commit.");
    }
    var outcome = new Outcome();
    whenDurable(commit, outcome);
    outcome.await();
  }

  @Override
  public void whenDurable(long commit, Completion completion) {
    StorageException failed = null;
    lock.lock();
    try {
      if (commit > durable) {
        failed = failure;
        if (failed == null) {
          waiters.add(new Waiter(commit, completion));
          return;
        }
      }
    } finally {
      lock.unlock();
    }
    complete(completion, failed);
  }

  /**
   * The boundary after the last durable frame. The listener has already heard of every commit
   * before it, so a snapshot taken after this call holds them all.
   */
  public LogPosition position() {
    return position;
  }

  /** The bytes of frames written since the log was opened. */
  public long bytesWritten() {
    return writer.bytesWritten.get();
  }

  /** The syncs of frames since the log was opened. */
  long syncs() {
    return writer.syncs.get();
  }

  /** Deletes the segments that a replay from {@code start} does not read. */
  public void deleteBefore(LogPosition start) {
    try {
      for (String name : disk.list()) {
        if (Segment.sequenceOf(name).orElse(Long.MAX_VALUE) < start.segment()) {
          disk.delete(name);
        }
      }
    } catch (IOException e) {
      throw FileErrors.failed("delete old log files in " + disk.describe(""), e);
    }
  }

  @Override
  public boolean isLogThread() {
    return Thread.currentThread().equals(thread);
  }

  /**
   * Writes and syncs what was appended, and stops. A failure reaches the listener and the waiters
   * as always; it is thrown here only if commits that were acknowledged unsynced are at risk.
   */
  @Override
  public void close() {
    askToStop();
    if (!isLogThread()) {
      StorageException failed = stopped.join();
      if (failed != null && !failed.equals(outsideFailure) && !sync) {
        throw rethrown(failed);
      }
    }
  }

  /** Writes what was appended, and then fails for good, since the next commit cannot be logged. */
  public void fail(StorageException cause) {
    outsideFailure = cause;
    askToStop();
    var _ = stopped.join();
  }

  private void askToStop() {
    lock.lock();
    try {
      closing = true;
      hasWork.signal();
    } finally {
      lock.unlock();
    }
  }

  private void run() {
    StorageException failed = null;
    try (writer) {
      while (takeGroup()) {
        writer.write(writing.frame());
        long start = System.nanoTime();
        if (sync) {
          writer.sync();
        }
        long syncNanos = System.nanoTime() - start;
        listener.durable(writing.lastCommit(), writing.attachment());
        acknowledgeGroup(syncNanos);
      }
      writer.finish();
    } catch (IOException | RuntimeException | Error e) {
      failed =
          new StorageException(
              "Could not write %s: %s. The database is read-only until it is reopened."
                  .formatted(writer.fileName(), FileErrors.reason(e)),
              e);
    } finally {
      stop(failed != null ? failed : outsideFailure);
    }
  }

  /** Waits for commits and swaps the groups; false once the log is closing and has none left. */
  private boolean takeGroup() {
    lock.lock();
    try {
      while (open.isEmpty() && !closing) {
        hasWork.awaitUninterruptibly();
      }
      awaitMoreCommits();
      CommitGroup taken = open;
      open = writing;
      writing = taken;
      hasRoom.signalAll();
      return !taken.isEmpty();
    } finally {
      lock.unlock();
    }
  }

  private void awaitMoreCommits() {
    try {
      for (long left = target.waitNanos(); sync && left > 0 && !closing && !isWorthWriting(); ) {
        left = hasWork.awaitNanos(left);
      }
    } catch (InterruptedException _) {
      // Only a commit's callback can have done that, and the group is as good as it is.
    }
  }

  private boolean isWorthWriting() {
    return open.commits() >= target.commits() || open.bytes() > FULL_GROUP_BYTES;
  }

  private void acknowledgeGroup(long syncNanos) {
    lock.lock();
    try {
      target.synced(writing.commits(), open.commits(), syncNanos);
      position = writer.position();
      durable = writing.lastCommit();
      takeWaiters(durable, writing.completions);
    } finally {
      lock.unlock();
    }
    completeAll(writing.completions, null);
    writing.clear();
  }

  private void stop(@Nullable StorageException failed) {
    StorageException reason =
        failed != null ? failed : new StorageException("The database is closed.", null);
    List<Completion> abandoned = new ArrayList<>(writing.completions);
    lock.lock();
    try {
      failure = reason;
      abandoned.addAll(open.completions);
      takeWaiters(Long.MAX_VALUE, abandoned);
      open.clear();
      writing.clear();
      hasRoom.signalAll();
    } finally {
      lock.unlock();
    }
    try {
      if (failed != null) {
        listener.failed(failed);
      }
    } finally {
      completeAll(abandoned, reason);
      stopped.complete(failed);
    }
  }

  private void takeWaiters(long lastCommit, List<Completion> target) {
    while (!waiters.isEmpty() && waiters.element().commit() <= lastCommit) {
      target.add(waiters.remove().completion());
    }
  }

  private void completeAll(List<Completion> completions, @Nullable StorageException failed) {
    for (Completion completion : completions) {
      try {
        complete(completion, failed);
      } catch (RuntimeException | Error e) {
        // One caller's faulty callback must not cost the others their acknowledgement.
        thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
      }
    }
  }

  private static void complete(Completion completion, @Nullable StorageException failed) {
    if (failed == null) {
      completion.durable();
    } else {
      completion.failed(failed);
    }
  }

  /** The same failure, with the stack of the thread that meets it. */
  private static StorageException rethrown(StorageException failure) {
    return new StorageException(String.valueOf(failure.getMessage()), failure.getCause());
  }

  /** Parks one thread until its own commit ends. */
  private static final class Outcome implements Completion {
    private final CompletableFuture<@Nullable StorageException> result = new CompletableFuture<>();

    @Override
    public void durable() {
      result.complete(null);
    }

    @Override
    public void failed(StorageException e) {
      result.complete(e);
    }

    void await() {
      StorageException failed = result.join();
      if (failed != null) {
        throw rethrown(failed);
      }
    }
  }
}
