package org.kithdb.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongToIntFunction;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.SimulatedDisk;

/** Drives a log whose records follow from their commit numbers, and checks each one it replays. */
final class LogFixture implements CommitLog.Listener {
  static final UUID IDENTITY = new UUID(1, 1);
  static final LogPosition START = new LogPosition(1, Segment.FIRST_FRAME);

  final List<StorageException> failures = new CopyOnWriteArrayList<>();
  volatile long heard;

  private final LongToIntFunction length;

  LogFixture(LongToIntFunction length) {
    this.length = length;
  }

  static SimulatedDisk emptyLog() {
    var disk = new SimulatedDisk();
    Log.create(disk, IDENTITY);
    return disk;
  }

  byte[] record(long commit) {
    byte[] record = new byte[length.applyAsInt(commit)];
    new SplittableRandom(commit).nextBytes(record);
    return record;
  }

  Log.Tail replay(Disk disk) {
    return replay(disk, START, 0);
  }

  Log.Tail replay(Disk disk, LogPosition from, long after) {
    long[] last = {after};
    Log.Tail tail =
        Log.replay(
            disk,
            IDENTITY,
            from,
            after,
            (commit, record) -> {
              assertThat(commit).isEqualTo(++last[0]);
              assertThat(record.order()).isEqualTo(ByteOrder.LITTLE_ENDIAN);
              assertThat(record).isEqualTo(ByteBuffer.wrap(record(commit)));
            });
    assertThat(tail.lastCommit()).isEqualTo(last[0]);
    return tail;
  }

  Log open(Disk disk, boolean sync) {
    return Log.open(disk, IDENTITY, replay(disk), sync, this);
  }

  void append(Log log, long commit, Completion completion) {
    byte[] record = record(commit);
    log.append(commit, record, record.length, commit, completion);
  }

  /** Commits up to {@code last}, one frame each. */
  void commit(Log log, long first, long last) {
    for (long commit = first; commit <= last; commit++) {
      append(log, commit, null);
      log.awaitDurable(commit);
    }
  }

  /** Opens the log, commits up to {@code last} and returns the disk as a kill would leave it. */
  SimulatedDisk commitAndKill(SimulatedDisk disk, long last) {
    Log.Tail tail = replay(disk);
    try (Log log = Log.open(disk, IDENTITY, tail, true, this)) {
      commit(log, tail.lastCommit() + 1, last);
      return disk.afterKill();
    }
  }

  @Override
  public void durable(long commit, Object attachment) {
    assertThat(attachment).isEqualTo(commit);
    heard = commit;
  }

  @Override
  public void failed(StorageException e) {
    failures.add(e);
  }
}
