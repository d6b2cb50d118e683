package org.kithdb.internal.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;

/**
 * The write-ahead log in files. Each group of a {@link GroupCommit} is one frame and one sync. No
 * method notices or clears an interrupt.
 */
public final class Log implements CommitLog, AutoCloseable {

  /** Receives the records of a replay. */
  public interface Replayer {
    /** The record is little-endian, from position to limit, and valid only during the call. */
    void apply(long commit, ByteBuffer record);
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

  private final Disk disk;
  private final FrameWriter writer;
  private final boolean sync;
  private final GroupCommit groups;
  private volatile LogPosition position;

  private Log(Disk disk, FrameWriter writer, long lastCommit, boolean sync, Listener listener) {
    this.disk = disk;
    this.writer = writer;
    this.sync = sync;
    position = writer.position();
    groups = GroupCommit.start(new Frames(), lastCommit, sync, listener);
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
      return new Log(disk, new FrameWriter(disk, identity, tail), tail.lastCommit, sync, listener);
    } catch (IOException e) {
      throw FileErrors.failed("open the log in " + disk.describe(""), e);
    }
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
  public void append(
      long commit, byte[] record, int length, Object attachment, @Nullable Completion completion) {
    groups.append(commit, record, length, attachment, completion);
  }

  @Override
  public void awaitDurable(long commit) {
    groups.awaitDurable(commit);
  }

  @Override
  public void whenDurable(long commit, Completion completion) {
    groups.whenDurable(commit, completion);
  }

  @Override
  public boolean isLogThread() {
    return groups.isLogThread();
  }

  /** See {@link GroupCommit#fail}. */
  public void fail(StorageException cause) {
    groups.fail(cause);
  }

  /** See {@link GroupCommit#close}. */
  @Override
  public void close() {
    groups.close();
  }

  private final class Frames implements GroupCommit.Sink {
    @Override
    public long write(CommitGroup group) throws IOException {
      writer.write(group.frame());
      long start = System.nanoTime();
      if (sync) {
        writer.sync();
      }
      return System.nanoTime() - start;
    }

    @Override
    public void published() {
      position = writer.position();
    }

    @Override
    public void finish() throws IOException {
      writer.finish();
    }

    @Override
    public StorageException explain(Throwable failure) {
      return new StorageException(
          "Could not write %s: %s. The database is read-only until it is reopened."
              .formatted(writer.fileName(), FileErrors.reason(failure)),
          failure);
    }

    @Override
    public void close() throws IOException {
      writer.close();
    }
  }
}
