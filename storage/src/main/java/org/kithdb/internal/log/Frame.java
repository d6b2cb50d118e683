package org.kithdb.internal.log;

import static org.kithdb.internal.disk.Bytes.INT;
import static org.kithdb.internal.disk.Bytes.LONG;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.kithdb.internal.disk.Bytes;

/**
 * One group commit, padded to a multiple of 8 bytes.
 *
 * <pre>
 * 0          4      8        12        16             24       28         32
 * +----------+------+--------+---------+--------------+--------+----------+--------+--------+---
 * | header   | kind | body   | record  | first commit | synced | body     | length | record | ...
 * | checksum |      | length | count   |              |        | checksum |        |        |
 * +----------+------+--------+---------+--------------+--------+----------+--------+--------+---
 * </pre>
 *
 * The header's checksum is salted with the database's identity and the frame's position, so bytes
 * from anywhere else never pass for a frame. {@code synced} says how much of the segment was
 * durable when the frame was written: a bad frame before that offset is damage, not a torn write.
 *
 * <p>A seal has no body. It says that the next segment exists and that the log goes on there.
 */
final class Frame {
  static final int HEADER_BYTES = 32;
  static final int ALIGNMENT = 8;
  static final int COMMITS = 0x53544d43, SEAL = 0x4c414553;
  private static final int CHECKSUM = 0, KIND = 4, BODY_LENGTH = 8, RECORD_COUNT = 12;
  private static final int FIRST_COMMIT = 16, SYNCED = 24, BODY_CHECKSUM = 28;

  private Frame() {}

  static long padded(long bytes) {
    return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** Fills in what the header says about the body, which follows it in {@code frame}. */
  static void describe(MemorySegment frame, int kind, int bodyLength, int records, long first) {
    frame.set(INT, KIND, kind);
    frame.set(INT, BODY_LENGTH, bodyLength);
    frame.set(INT, RECORD_COUNT, records);
    frame.set(LONG, FIRST_COMMIT, first);
    frame.set(INT, BODY_CHECKSUM, actualBodyChecksum(frame, 0));
  }

  static MemorySegment withoutBody(int kind) {
    MemorySegment frame = Bytes.allocate(HEADER_BYTES);
    describe(frame, kind, 0, 0, 0);
    return frame;
  }

  /** Completes the header, once the frame's place in the log is known. */
  static void place(MemorySegment frame, UUID identity, long segment, long offset, long synced) {
    frame.set(INT, SYNCED, Math.toIntExact(synced));
    frame.set(INT, CHECKSUM, headerChecksum(frame, identity, segment, offset));
  }

  static boolean hasValidHeader(MemorySegment log, long at, UUID identity, long segment) {
    return at + HEADER_BYTES <= log.byteSize()
        && (kind(log, at) == COMMITS || kind(log, at) == SEAL)
        && log.get(INT, at + CHECKSUM) == headerChecksum(log.asSlice(at), identity, segment, at);
  }

  static int kind(MemorySegment log, long at) {
    return log.get(INT, at + KIND);
  }

  static long end(MemorySegment log, long at) {
    return at + padded(HEADER_BYTES + (long) log.get(INT, at + BODY_LENGTH));
  }

  static int recordCount(MemorySegment log, long at) {
    return log.get(INT, at + RECORD_COUNT);
  }

  static long firstCommit(MemorySegment log, long at) {
    return log.get(LONG, at + FIRST_COMMIT);
  }

  static long synced(MemorySegment log, long at) {
    return log.get(INT, at + SYNCED);
  }

  static int bodyChecksum(MemorySegment log, long at) {
    return log.get(INT, at + BODY_CHECKSUM);
  }

  static int actualBodyChecksum(MemorySegment log, long at) {
    return Bytes.checksum(log.asSlice(at + HEADER_BYTES, log.get(INT, at + BODY_LENGTH)));
  }

  private static int headerChecksum(MemorySegment frame, UUID identity, long segment, long offset) {
    ByteBuffer salt = ByteBuffer.allocate(4 * Long.BYTES).order(ByteOrder.BIG_ENDIAN);
    salt.putLong(identity.getMostSignificantBits()).putLong(identity.getLeastSignificantBits());
    salt.putLong(segment).putLong(offset);
    var crc = new CRC32C();
    crc.update(salt.flip());
    crc.update(frame.asSlice(KIND, HEADER_BYTES - KIND).asByteBuffer());
    return (int) crc.getValue();
  }
}
