package org.kithdb.internal.log;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.kithdb.internal.disk.Bytes.INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The commits that will share one sync, gathered in direct memory. */
public final class CommitGroup {
  private static final long USUAL_BYTES = 1 << 20;
  private static final long MAX_SPARE_BYTES = 16 << 20;

  final List<Completion> completions = new ArrayList<>();

  private final MemorySegment usual = Arena.ofAuto().allocate(USUAL_BYTES);
  private MemorySegment buffer = usual;
  private @Nullable Arena oversized;
  private long end = Frame.HEADER_BYTES;
  private int records;
  private long lastCommit;
  private @Nullable Object attachment;

  void add(long commit, byte[] record, int length, Object attachment) {
    long body = end + Integer.BYTES;
    ensureCapacity(Frame.padded(body + length));
    buffer.set(INT, end, length);
    MemorySegment.copy(record, 0, buffer, JAVA_BYTE, body, length);
    end = body + length;
    records++;
    lastCommit = commit;
    this.attachment = attachment;
  }

  private void ensureCapacity(long bytes) {
    if (bytes > buffer.byteSize()) {
      Arena arena = Arena.ofShared();
      MemorySegment larger = arena.allocate(bytes + Math.min(bytes, MAX_SPARE_BYTES));
      MemorySegment.copy(buffer, 0, larger, 0, end);
      shrink();
      oversized = arena;
      buffer = larger;
    }
  }

  private void shrink() {
    buffer = usual;
    if (oversized != null) {
      oversized.close();
      oversized = null;
    }
  }

  public int commits() {
    return records;
  }

  boolean isEmpty() {
    return records == 0;
  }

  long bytes() {
    return end;
  }

  public long lastCommit() {
    return lastCommit;
  }

  Object attachment() {
    return Objects.requireNonNull(attachment);
  }

  /** Each record, after its length as a little-endian int. Valid until the group is written. */
  public MemorySegment records() {
    return buffer.asSlice(Frame.HEADER_BYTES, end - Frame.HEADER_BYTES);
  }

  /** The group as a frame that has yet to be placed. */
  MemorySegment frame() {
    MemorySegment frame = buffer.asSlice(0, Frame.padded(end));
    frame.asSlice(end).fill((byte) 0);
    int bodyLength = Math.toIntExact(end - Frame.HEADER_BYTES);
    Frame.describe(frame, Frame.COMMITS, bodyLength, records, lastCommit - records + 1);
    return frame;
  }

  void clear() {
    shrink();
    completions.clear();
    end = Frame.HEADER_BYTES;
    records = 0;
    attachment = null;
  }
}
