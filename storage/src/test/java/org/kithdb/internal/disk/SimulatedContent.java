package org.kithdb.internal.disk;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A simulated file twice over: as programs see it, and as far as it has reached the medium. */
final class SimulatedContent {
  private static final int SECTOR_BYTES = 512;

  private Buffer cached = new Buffer();
  private Buffer durable = new Buffer();
  private final List<Change> unsynced = new ArrayList<>();

  /** How many of the unsynced changes a failed sync has made the system forget. */
  private int forgotten;

  /** Whole sectors at an offset or, with no sectors, a new length. */
  private static final class Change {
    final int offset;
    final byte[] sectors;

    Change(int offset, byte[] sectors) {
      this.offset = offset;
      this.sectors = sectors;
    }

    void apply(Buffer target, BooleanSupplier survives) {
      if (sectors.length == 0 && survives.getAsBoolean()) {
        target.resize(offset);
      }
      for (int at = 0; at < sectors.length; at += SECTOR_BYTES) {
        if (survives.getAsBoolean()) {
          int length = Math.min(SECTOR_BYTES, sectors.length - at);
          target.resize(Math.max(target.size, offset + at + length));
          System.arraycopy(sectors, at, target.bytes, offset + at, length);
        }
      }
    }
  }

  private static final class Buffer {
    byte[] bytes = {};
    int size;

    void resize(int newSize) {
      if (newSize > bytes.length) {
        bytes = Arrays.copyOf(bytes, Math.max(newSize, 2 * bytes.length));
      } else if (newSize < size) {
        Arrays.fill(bytes, newSize, size, (byte) 0);
      }
      size = newSize;
    }

    Buffer copy() {
      var copy = new Buffer();
      copy.bytes = Arrays.copyOf(bytes, size);
      copy.size = size;
      return copy;
    }
  }

  int size() {
    return cached.size;
  }

  byte[] bytes() {
    return Arrays.copyOf(cached.bytes, cached.size);
  }

  void read(int offset, MemorySegment target) {
    MemorySegment.copy(cached.bytes, offset, target, JAVA_BYTE, 0, (int) target.byteSize());
  }

  void write(int offset, MemorySegment source) {
    int end = offset + (int) source.byteSize();
    if (end > offset) {
      cached.resize(Math.max(cached.size, end));
      MemorySegment.copy(source, JAVA_BYTE, 0, cached.bytes, offset, end - offset);
      int from = offset & -SECTOR_BYTES;
      int to = Math.min(cached.size, (end + SECTOR_BYTES - 1) & -SECTOR_BYTES);
      unsynced.add(new Change(from, Arrays.copyOfRange(cached.bytes, from, to)));
    }
  }

  void resize(int size) {
    cached.resize(size);
    unsynced.add(new Change(size, new byte[0]));
  }

  void sync() {
    unsynced.subList(forgotten, unsynced.size()).forEach(c -> c.apply(durable, () -> true));
    durable.resize(cached.size);
    unsynced.clear();
    forgotten = 0;
  }

  /** As on Linux, the writes stay readable, but no later sync takes them to the medium. */
  void failSync() {
    forgotten = unsynced.size();
  }

  SimulatedContent afterKill() {
    var copy = new SimulatedContent();
    copy.cached = cached.copy();
    copy.durable = durable.copy();
    copy.unsynced.addAll(unsynced);
    copy.forgotten = forgotten;
    return copy;
  }

  SimulatedContent afterPowerLoss(BooleanSupplier survives) {
    var copy = new SimulatedContent();
    copy.durable = durable.copy();
    unsynced.forEach(change -> change.apply(copy.durable, survives));
    copy.cached = copy.durable.copy();
    return copy;
  }
}
