package org.kithdb.internal.checkpoint;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;
import static org.kithdb.internal.disk.Bytes.INT;
import static org.kithdb.internal.disk.Bytes.LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.FileHeader;
import org.kithdb.internal.log.LogPosition;
import org.kithdb.internal.value.Encoder;

/**
 * The content of the file {@code checkpoint}.
 *
 * <pre>
 * 0        32       40        48       56      60        64       68         72         76
 * +--------+--------+---------+--------+-------+---------+--------+----------+----------+
 * | file   | commit | log     | log    | page  | carried | state  | tables'  | checksum |
 * | header |        | segment | offset | count | count   | length | checksum | of 0..72 |
 * +--------+--------+---------+--------+-------+---------+--------+----------+----------+
 * | tables: a checksum per page | numbers of the carried pages | state | carried pages  |
 * +-----------------------------+------------------------------+-------+----------------+
 * </pre>
 *
 * From format 2 on, the state starts with the number of the {@link Generation} and the {@link
 * Watermarks}. A carried page is the true one: its place in {@code graph} may hold an older or a
 * torn version.
 */
final class Manifest {
  private static final int COMMIT = FileHeader.BYTES, LOG_SEGMENT = 40, LOG_OFFSET = 48;
  private static final int PAGE_COUNT = 56, CARRIED_COUNT = 60, STATE_LENGTH = 64;
  private static final int TABLES_CHECKSUM = 68, CHECKSUM = 72, TABLES = 76;

  /** What all checkpoints of one heap file share. */
  record Origin(int format, UUID identity, int generation) {}

  final Origin origin;
  final long commit;
  final LogPosition position;
  final int[] checksums;
  final int[] carried;
  final Watermarks watermarks;
  final byte[] state;

  /** What precedes the caller's state in the file. */
  private final byte[] preamble;

  Manifest(
      Origin origin,
      long commit,
      LogPosition position,
      int[] checksums,
      int[] carried,
      Watermarks watermarks,
      byte[] state) {
    this.origin = origin;
    this.commit = commit;
    this.position = position;
    this.checksums = checksums;
    this.carried = carried;
    this.watermarks = watermarks;
    this.state = state;
    preamble =
        origin.format == 1
            ? new byte[0]
            : watermarks.write(new Encoder().putInt(origin.generation)).toByteArray();
  }

  int pageCount() {
    return checksums.length;
  }

  /** The page's index among the carried ones, or a negative number. */
  int carriedIndex(int page) {
    return Arrays.binarySearch(carried, page);
  }

  long carriedOffset(int index) {
    return tablesEnd(pageCount(), carried.length, stateLength()) + (long) index * PAGE_BYTES;
  }

  Manifest withoutCarriedPages() {
    return new Manifest(origin, commit, position, checksums, new int[0], watermarks, state);
  }

  private int stateLength() {
    return preamble.length + state.length;
  }

  private static long tablesEnd(long pages, long carried, long stateLength) {
    return TABLES + (pages + carried) * Integer.BYTES + stateLength;
  }

  /** Writes everything but the carried pages. */
  void write(DiskFile file) throws IOException {
    MemorySegment bytes = Bytes.allocate(carriedOffset(0));
    long numbers = tablesEnd(pageCount(), 0, 0);
    MemorySegment.copy(checksums, 0, bytes, INT, TABLES, checksums.length);
    MemorySegment.copy(carried, 0, bytes, INT, numbers, carried.length);
    bytes.asSlice(bytes.byteSize() - stateLength()).copyFrom(MemorySegment.ofArray(preamble));
    bytes.asSlice(bytes.byteSize() - state.length).copyFrom(MemorySegment.ofArray(state));
    FileHeader.CHECKPOINT.put(bytes, origin.identity);
    bytes.set(LONG, COMMIT, commit);
    bytes.set(LONG, LOG_SEGMENT, position.segment());
    bytes.set(LONG, LOG_OFFSET, position.offset());
    bytes.set(INT, PAGE_COUNT, pageCount());
    bytes.set(INT, CARRIED_COUNT, carried.length);
    bytes.set(INT, STATE_LENGTH, stateLength());
    bytes.set(INT, TABLES_CHECKSUM, Bytes.checksum(bytes.asSlice(TABLES)));
    bytes.set(INT, CHECKSUM, Bytes.checksum(bytes.asSlice(0, CHECKSUM)));
    file.write(0, bytes);
  }

  /** Reads and verifies everything but the carried pages. */
  static Manifest read(DiskFile file, String name) throws IOException {
    UUID identity = FileHeader.CHECKPOINT.read(file, name);
    long size = file.size();
    if (size < TABLES) {
      throw FileErrors.wrongLength(name, TABLES, size);
    }
    MemorySegment head = Bytes.allocate(TABLES);
    file.read(0, head);
    int checksum = Bytes.checksum(head.asSlice(0, CHECKSUM));
    FileErrors.requireChecksum(name, COMMIT, head.get(INT, CHECKSUM), checksum);

    long pages = head.get(INT, PAGE_COUNT);
    long carried = head.get(INT, CARRIED_COUNT);
    long tablesEnd = tablesEnd(pages, carried, head.get(INT, STATE_LENGTH));
    if (size != tablesEnd + carried * PAGE_BYTES) {
      throw FileErrors.wrongLength(name, tablesEnd + carried * PAGE_BYTES, size);
    }
    MemorySegment tables = Bytes.allocate(tablesEnd - TABLES);
    file.read(TABLES, tables);
    FileErrors.requireChecksum(
        name, TABLES, head.get(INT, TABLES_CHECKSUM), Bytes.checksum(tables));
    ByteBuffer state =
        Encoder.decode(
            tables.asSlice((pages + carried) * Integer.BYTES).toArray(ValueLayout.JAVA_BYTE));
    int format = FileHeader.CHECKPOINT.version(file, name);
    var origin = new Origin(format, identity, format == 1 ? 0 : state.getInt());
    Watermarks watermarks = format == 1 ? Watermarks.NONE : Watermarks.read(state);
    return new Manifest(
        origin,
        head.get(LONG, COMMIT),
        new LogPosition(head.get(LONG, LOG_SEGMENT), head.get(LONG, LOG_OFFSET)),
        tables.asSlice(0, pages * Integer.BYTES).toArray(INT),
        tables.asSlice(pages * Integer.BYTES, carried * Integer.BYTES).toArray(INT),
        watermarks,
        MemorySegment.ofBuffer(state).toArray(ValueLayout.JAVA_BYTE));
  }
}
