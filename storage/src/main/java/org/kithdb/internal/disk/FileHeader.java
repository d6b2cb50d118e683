package org.kithdb.internal.disk;

import static org.kithdb.internal.disk.Bytes.INT;
import static org.kithdb.internal.disk.Bytes.LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.UUID;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.UnsupportedFormatException;

/**
 * The start of every file.
 *
 * <pre>
 * 0        4        8         12                  28         32
 * +--------+--------+---------+-------------------+----------+
 * | "KITH" | kind   | version | database identity | checksum |
 * +--------+--------+---------+-------------------+----------+
 * </pre>
 *
 * Every format version keeps this layout, so the checksum tells a newer file from a damaged one.
 */
public enum FileHeader {
  GRAPH(1),
  CHECKPOINT(2),
  LOG(3);

  public static final int BYTES = 32;

  static final int MAGIC = 0, KIND = 4, VERSION = 8, IDENTITY = 12, CHECKSUM = 28;
  private static final int KITH = 0x4854494b;
  private static final int OLDEST_VERSION = 1;

  /** The format that this release writes. */
  public static final int CURRENT_VERSION = 2;

  private final int kind;

  FileHeader(int kind) {
    this.kind = kind;
  }

  /** Puts the header at the start of {@code target}. */
  public void put(MemorySegment target, UUID identity) {
    target.set(INT, MAGIC, KITH);
    target.set(INT, KIND, kind);
    target.set(INT, VERSION, CURRENT_VERSION);
    target.set(LONG, IDENTITY, identity.getMostSignificantBits());
    target.set(LONG, IDENTITY + Long.BYTES, identity.getLeastSignificantBits());
    target.set(INT, CHECKSUM, Bytes.checksum(target.asSlice(0, CHECKSUM)));
  }

  /** Checks the header of the file that messages call {@code name}, and returns its identity. */
  public UUID read(DiskFile file, String name) throws IOException {
    long size = file.size();
    if (size < BYTES) {
      throw FileErrors.damaged(name, size, "a header", "the end of the file (it was cut short)");
    }
    MemorySegment header = Bytes.allocate(BYTES);
    file.read(0, header);
    if (header.get(INT, MAGIC) != KITH) {
      String found = "%08x".formatted(Integer.reverseBytes(header.get(INT, MAGIC)));
      throw FileErrors.damaged(name, MAGIC, "the letters KITH", "the bytes " + found);
    }
    int checksum = Bytes.checksum(header.asSlice(0, CHECKSUM));
    FileErrors.requireChecksum(name, 0, header.get(INT, CHECKSUM), checksum);
    int version = header.get(INT, VERSION);
    if (version < OLDEST_VERSION || version > CURRENT_VERSION) {
      throw new UnsupportedFormatException(
          "%s has format version %s, but this release reads up to %s. Open it with a newer Kith."
              .formatted(name, version, CURRENT_VERSION));
    }
    if (header.get(INT, KIND) != kind) {
      String expected = "a %s file (kind %s)".formatted(name().toLowerCase(Locale.ROOT), kind);
      throw FileErrors.damaged(name, KIND, expected, "kind " + header.get(INT, KIND));
    }
    return new UUID(header.get(LONG, IDENTITY), header.get(LONG, IDENTITY + Long.BYTES));
  }

  /** Checks the header, and returns the file's format version. */
  public int version(DiskFile file, String name) throws IOException {
    UUID _ = read(file, name);
    MemorySegment version = Bytes.allocate(Integer.BYTES);
    file.read(VERSION, version);
    return version.get(INT, 0);
  }

  /** Checks the header, and that the file belongs to the database {@code identity}. */
  public void verify(DiskFile file, String name, UUID identity) throws IOException {
    UUID found = read(file, name);
    if (!found.equals(identity)) {
      throw new DamagedFileException(
          "%s belongs to database %s, but the file \"checkpoint\" beside it to database %s. %s"
              .formatted(name, found, identity, FileErrors.REMEDY));
    }
  }
}
