package org.kithdb.internal.log;

import static org.kithdb.internal.disk.Bytes.LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.FileHeader;

/**
 * One file of the log.
 *
 * <pre>
 * 0             32         40     48
 * +-------------+----------+------+-------+-------+-----+------+-------+
 * | file header | sequence | size | frame | frame | ... | seal | zeros |
 * +-------------+----------+------+-------+-------+-----+------+-------+
 * </pre>
 *
 * It gets its name only once it is whole and synced. Its zeros are really written, so that a
 * commit's sync has no metadata to flush.
 */
final class Segment {
  static final String UNFINISHED = "log.tmp";
  static final int SEQUENCE = FileHeader.BYTES, SIZE = 40, FIRST_FRAME = 48;
  static final long FIRST_BYTES = 1 << 20;

  private static final long LARGEST_USUAL_BYTES = 8 << 20;
  private static final Pattern NAME = Pattern.compile("log-([0-9]{1,18})");
  private static final MemorySegment ZEROS = Bytes.allocate(256 << 10).asReadOnly();

  private Segment() {}

  static String name(long sequence) {
    return "log-" + sequence;
  }

  static OptionalLong sequenceOf(String name) {
    Matcher matcher = NAME.matcher(name);
    return matcher.matches()
        ? OptionalLong.of(Long.parseLong(matcher.group(1)))
        : OptionalLong.empty();
  }

  /** The size for a segment that follows one of {@code size} bytes and must hold this frame. */
  static long nextSize(long size, long frameBytes) {
    long needed = FIRST_FRAME + frameBytes + Frame.HEADER_BYTES;
    return Math.max(needed, Math.min(2 * size, LARGEST_USUAL_BYTES));
  }

  static void create(Disk disk, UUID identity, long sequence, long size) throws IOException {
    MemorySegment header = Bytes.allocate(FIRST_FRAME);
    FileHeader.LOG.put(header, identity);
    header.set(LONG, SEQUENCE, sequence);
    header.set(LONG, SIZE, size);
    try (DiskFile file = disk.create(UNFINISHED)) {
      file.write(0, header);
      writeZeros(file, FIRST_FRAME, size);
      file.sync();
    }
    disk.rename(UNFINISHED, name(sequence));
    disk.syncDirectory();
  }

  static void writeZeros(DiskFile file, long from, long to) throws IOException {
    for (long offset = from; offset < to; offset += ZEROS.byteSize()) {
      file.write(offset, ZEROS.asSlice(0, Math.min(ZEROS.byteSize(), to - offset)));
    }
  }

  /** Reads a whole segment, having checked that it is this one and has its full length. */
  static byte[] read(Disk disk, UUID identity, long sequence) throws IOException {
    String name = disk.describe(name(sequence));
    try (DiskFile file = FileErrors.openRequired(disk, name(sequence))) {
      FileHeader.LOG.verify(file, name, identity);
      long size = file.size();
      if (size < FIRST_FRAME) {
        throw FileErrors.wrongLength(name, FIRST_BYTES, size);
      }
      MemorySegment header = Bytes.allocate(FIRST_FRAME);
      file.read(0, header);
      if (header.get(LONG, SEQUENCE) != sequence) {
        throw FileErrors.damaged(name, SEQUENCE, "segment " + sequence, header.get(LONG, SEQUENCE));
      }
      if (header.get(LONG, SIZE) != size) {
        throw FileErrors.wrongLength(name, header.get(LONG, SIZE), size);
      }
      byte[] content = new byte[Math.toIntExact(size)];
      file.read(0, MemorySegment.ofArray(content));
      return content;
    }
  }
}
