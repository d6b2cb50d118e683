package org.kithdb.internal.log;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;

/** Writes frames at the end of the log, for one thread, going on to a new segment when it must. */
final class FrameWriter implements Closeable {
  final AtomicLong bytesWritten = new AtomicLong();
  final AtomicLong syncs = new AtomicLong();

  private final Disk disk;
  private final UUID identity;

  private DiskFile file;
  private long segment;
  private long size;
  private long offset;
  private long synced;

  /** Makes durable what was replayed, and erases what was not. */
  FrameWriter(Disk disk, UUID identity, Log.Tail tail) throws IOException {
    this.disk = disk;
    this.identity = identity;
    segment = tail.torn.segment();
    offset = tail.torn.from();
    synced = offset;
    disk.delete(Segment.UNFINISHED);
    disk.syncDirectory();
    rewrite(disk, tail.maybeUnsynced);
    try (DiskFile last = disk.open(Segment.name(segment))) {
      size = last.size();
      if (tail.torn.to() > offset) {
        Segment.writeZeros(last, offset, tail.torn.to());
        last.sync();
      }
    }
    file = disk.open(Segment.name(segment));
  }

  /** Syncing alone won't do: after a failed sync, Linux counts pages it never wrote as clean. */
  private static void rewrite(Disk disk, Log.Extent extent) throws IOException {
    try (DiskFile file = disk.open(Segment.name(extent.segment()))) {
      MemorySegment bytes = Bytes.allocate(extent.to() - extent.from());
      file.read(extent.from(), bytes);
      file.write(extent.from(), bytes);
      file.sync();
    }
  }

  void write(MemorySegment frame) throws IOException {
    if (offset + frame.byteSize() + Frame.HEADER_BYTES > size) {
      startSegment(Segment.nextSize(size, frame.byteSize()));
    }
    put(frame);
  }

  private void put(MemorySegment frame) throws IOException {
    Frame.place(frame, identity, segment, offset, synced);
    file.write(offset, frame);
    offset += frame.byteSize();
    bytesWritten.addAndGet(frame.byteSize());
  }

  private void startSegment(long nextSize) throws IOException {
    Segment.create(disk, identity, segment + 1, nextSize);
    put(Frame.withoutBody(Frame.SEAL));
    sync();
    file.close();
    file = disk.open(Segment.name(++segment));
    size = nextSize;
    offset = Segment.FIRST_FRAME;
    synced = offset;
  }

  void sync() throws IOException {
    if (synced < offset) {
      file.sync();
      synced = offset;
      syncs.incrementAndGet();
    }
  }

  /** Ends with an empty frame, so that damage to the last commit cannot pass for a torn write. */
  void finish() throws IOException {
    if (bytesWritten.get() > 0) {
      sync();
      write(Frame.withoutBody(Frame.COMMITS));
      sync();
    }
  }

  LogPosition position() {
    return new LogPosition(segment, offset);
  }

  String fileName() {
    return disk.describe(Segment.name(segment));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
