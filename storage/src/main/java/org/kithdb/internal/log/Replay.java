package org.kithdb.internal.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.kithdb.internal.disk.Bytes.INT;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;

/** One reading of the log, to its end. It tells a torn tail from damage and changes nothing. */
final class Replay {
  private final Disk disk;
  private final UUID identity;
  private final long afterCommit;
  private final Log.Replayer replayer;

  private long lastCommit;
  private long segment;
  private byte[] content = {};
  private MemorySegment log = MemorySegment.NULL;

  Replay(Disk disk, UUID identity, long afterCommit, Log.Replayer replayer) {
    this.disk = disk;
    this.identity = identity;
    this.afterCommit = afterCommit;
    this.replayer = replayer;
    this.lastCommit = afterCommit;
  }

  Log.Tail from(LogPosition start) throws IOException {
    read(start.segment());
    long at = start.offset();
    var maybeUnsynced = new Log.Extent(segment, at, at);
    while (hasValidHeader(at) && Frame.bodyChecksum(log, at) == Frame.actualBodyChecksum(log, at)) {
      maybeUnsynced = new Log.Extent(segment, Frame.synced(log, at), Frame.end(log, at));
      if (Frame.kind(log, at) == Frame.SEAL) {
        read(segment + 1);
        at = Segment.FIRST_FRAME;
      } else {
        applyRecords(at);
        at = Frame.end(log, at);
      }
    }
    var torn = new Log.Extent(segment, at, endOfData(at));
    requireNothingDurableAfter(torn);
    return new Log.Tail(lastCommit, maybeUnsynced, torn);
  }

  private void read(long sequence) throws IOException {
    content = Segment.read(disk, identity, sequence);
    log = MemorySegment.ofArray(content);
    segment = sequence;
  }

  private boolean hasValidHeader(long at) {
    return Frame.hasValidHeader(log, at, identity, segment);
  }

  private void applyRecords(long frame) {
    ByteBuffer record = ByteBuffer.wrap(content);
    int at = (int) frame + Frame.HEADER_BYTES;
    for (int i = 0; i < Frame.recordCount(log, frame); i++) {
      long commit = Frame.firstCommit(log, frame) + i;
      int start = at + Integer.BYTES;
      at = start + log.get(INT, at);
      if (commit > afterCommit || lastCommit > afterCommit) {
        if (commit != lastCommit + 1) {
          throw FileErrors.damaged(name(), frame, "commit " + (lastCommit + 1), "commit " + commit);
        }
        replayer.apply(commit, record.limit(at).position(start).order(LITTLE_ENDIAN));
        lastCommit = commit;
      }
    }
  }

  /** Where the zeros that fill the rest of the segment begin. */
  private long endOfData(long from) {
    int end = content.length;
    while (end > from && content[end - 1] == 0) {
      end--;
    }
    return end;
  }

  private void requireNothingDurableAfter(Log.Extent torn) throws IOException {
    String name = name();
    long bad = torn.from();
    boolean bodyIsBad = hasValidHeader(bad);
    String expected =
        bodyIsBad ? "checksum %08x".formatted(Frame.bodyChecksum(log, bad)) : "a frame";
    String found =
        bodyIsBad ? "%08x".formatted(Frame.actualBodyChecksum(log, bad)) : "no valid frame header";
    for (long at = bad; at < torn.to(); at += Frame.ALIGNMENT) {
      if (hasValidHeader(at) && Frame.synced(log, at) > bad) {
        throw FileErrors.damaged(
            name, bad, expected, found + ", yet the log goes on at byte " + at);
      }
    }
    // A crash can leave the next segment ready, but nothing enters it before this one is sealed.
    for (String file : disk.list()) {
      long sequence = Segment.sequenceOf(file).orElse(0);
      if (sequence > torn.segment()) {
        read(sequence);
        if (endOfData(Segment.FIRST_FRAME) > Segment.FIRST_FRAME) {
          throw FileErrors.damaged(
              name, bad, expected, found + ", yet the log goes on in " + name());
        }
      }
    }
  }

  private String name() {
    return disk.describe(Segment.name(segment));
  }
}
