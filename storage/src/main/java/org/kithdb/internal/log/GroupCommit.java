package org.kithdb.internal.log;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.error.StorageException;

/**
 * Makes commits durable in groups.
 *
 * <p>One writer at a time appends records to the open group and goes on. The log's own thread takes
 * that group, gives it to the {@link Sink} and acknowledges it, while the next group fills. It
 * waits a little for a group to reach its {@link GroupTarget}.
 *
 * <pre>
 *   acknowledged        being written          open group
 * ------------------|----------------------|----------------&gt; commits
 *   survives a crash  survives whole or not   is lost
 * </pre>
 *
 * After a failed write nobody knows what the sink holds, so the log fails for good. No method
 * notices or clears an interrupt.
 */
public final class GroupCommit implements CommitLog, AutoCloseable {
  static final int MAX_RECORD_BYTES = 1 << 30;
  private static final long FULL_GROUP_BYTES = 16 << 20;

  /** Where groups become durable. Only the log's thread calls it. */
  public interface Sink extends Closeable {
    /** Returns once the group is durable, with the nanoseconds that it had to wait for that. */
    long write(CommitGroup group) throws IOException;

    /** The listener has heard of the last group. */
    default void published() {}

    /** The log is closing, and has not failed. */
    default void finish() throws IOException {}

    /** What to tell all whose commits are now in doubt. */
    StorageException explain(Throwable failure);
  }

  private record Waiter(long commit, Completion completion) {}

  private final Sink sink;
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

  private GroupCommit(Sink sink, long lastCommit, boolean sync, Listener listener) {
    this.sink = sink;
    this.sync = sync;
    this.listener = listener;
    appended = lastCommit;
    durable = lastCommit;
    thread = Thread.ofPlatform().name("kith-log").daemon().unstarted(this::run);
  }

  /**
   * Starts a log that goes on after {@code lastCommit}.
   *
   * @param sync whether the sink syncs what it writes
   */
  public static GroupCommit start(Sink sink, long lastCommit, boolean sync, Listener listener) {
    var log = new GroupCommit(sink, lastCommit, sync, listener);
    log.thread.start();
    return log;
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
    try (sink) {
      while (takeGroup()) {
        long syncNanos = sink.write(writing);
        listener.durable(writing.lastCommit(), writing.attachment());
        sink.published();
        acknowledgeGroup(syncNanos);
      }
      sink.finish();
    } catch (IOException | RuntimeException | Error e) {
      failed = sink.explain(e);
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
