package org.kithdb.acid.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.acid.fault.Script;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.UnsupportedFormatException;
import org.kithdb.internal.checkpoint.PageImage;
import org.kithdb.internal.disk.FileHeader;

/** Each test ends by opening the repaired folder: a refusal keeps no lock and loses no commit. */
class DamageTest {
  private static final List<String> FILES = List.of("graph", "checkpoint", "log-1", "log-2");

  // The file format, which these tests must know independently.
  private static final int VERSION = 8, IDENTITY = 12, HEADER_CHECKSUM = 28;
  private static final int REPLAY_OFFSET = 48, CARRIED_PAGES = 60, CHECKPOINT_TABLES = 76;
  private static final int FIRST_FRAME = 48, FRAME_HEADER = 32;

  @TempDir Path folder;

  @Test
  void flippedByteAnywhereInTheGraphIsNamed() throws IOException {
    Specimen closed = Specimen.closed(folder);
    int size = closed.size("graph");
    assertFlipsAreNamed(closed, "graph", fields(0, FileHeader.BYTES + 4));
    assertFlipsAreNamed(closed, "graph", spread(16 << 10, 256 << 10));
    assertFlipsAreNamed(closed, "graph", spread(256 << 10, size));
    closed.assertOpensAt(Script.COMMITS);
  }

  @Test
  void flippedByteAnywhereInTheCheckpointIsNamed() throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    int size = crashed.size("checkpoint");
    int carried = crashed.bytes("checkpoint").getInt(CARRIED_PAGES) * PageImage.PAGE_BYTES;
    assertFlipsAreNamed(crashed, "checkpoint", fields(0, CHECKPOINT_TABLES));
    assertFlipsAreNamed(crashed, "checkpoint", spread(CHECKPOINT_TABLES, size - carried));
    assertThat(carried).isPositive();
    assertFlipsAreNamed(crashed, "checkpoint", spread(size - carried, size));
    crashed.assertOpensAt(Script.COMMITS);
  }

  @Test
  void flippedByteInTheLogBeforeItsLastWriteIsNamed() throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    int replayed = (int) crashed.bytes("checkpoint").getLong(REPLAY_OFFSET);
    int end = crashed.endOfData("log-1");
    assertFlipsAreNamed(crashed, "log-1", fields(0, FIRST_FRAME));
    assertFlipsAreNamed(crashed, "log-1", fields(replayed, replayed + FRAME_HEADER + 8));
    assertFlipsAreNamed(crashed, "log-1", spread(replayed, end));
    assertFlipsAreNamed(crashed, "log-2", fields(0, FIRST_FRAME + FRAME_HEADER));
    assertFlipsAreNamed(crashed, "log-2", spread(FIRST_FRAME, 1_000_000));
    crashed.assertOpensAt(Script.COMMITS);
  }

  @Test
  void flippedByteInTheLastWriteBeforeACrashPassesForATornOne() throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    crashed.flip("log-2", crashed.endOfData("log-2") - 100);
    crashed.assertOpensAt(Script.COMMITS - 1);
  }

  @Test
  void flippedBytesInTheLogThatNoCommitNeedsDoNoHarm() throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    crashed.flip("log-1", FIRST_FRAME + FRAME_HEADER);
    crashed.flip("log-2", crashed.size("log-2") - 1);
    crashed.assertOpensAt(Script.COMMITS);
  }

  @Test
  void truncatedOrMissingFileIsNamed() throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    for (String file : FILES) {
      for (int size : List.of(0, 20, 40, crashed.size(file) / 2, crashed.size(file) - 1)) {
        crashed.write(file, Arrays.copyOf(crashed.bytes(file).array(), size));
        assertDamaged(crashed, file, path(file), "cut short");
      }
      Files.delete(folder.resolve(file));
      assertDamaged(crashed, file, path(file) + " is missing");
    }
    crashed.assertOpensAt(Script.COMMITS);
  }

  @Test
  void fileOfAnotherDatabaseIsNamedWithBothIdentities(@TempDir Path elsewhere) throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    Specimen other = Specimen.crashed(elsewhere);
    for (String file : FILES) {
      crashed.write(file, other.bytes(file).array());
      assertDamaged(crashed, file, file, identity(crashed), identity(other));
    }
    crashed.assertOpensAt(Script.COMMITS);
  }

  @Test
  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps the whole file.
  void newerFormatIsNamedAndNotCalledDamage() throws IOException {
    Specimen crashed = Specimen.crashed(folder);
    for (String file : FILES) {
      ByteBuffer bytes = crashed.bytes(file);
      int newer = bytes.getInt(VERSION) + 1;
      var checksum = new CRC32C();
      checksum.update(bytes.putInt(VERSION, newer).array(), 0, HEADER_CHECKSUM);
      crashed.write(file, bytes.putInt(HEADER_CHECKSUM, (int) checksum.getValue()).array());
      assertThat(crashed.refusal(file))
          .isInstanceOf(UnsupportedFormatException.class)
          .hasMessageContainingAll(path(file), "format version " + newer, "newer Kith");
    }
    crashed.assertOpensAt(Script.COMMITS);
  }

  @Test
  void damageToAnOpenDatabaseIsFoundByTheCheckerAndKeptOutOfBackups(@TempDir Path backup)
      throws IOException {
    Specimen closed = Specimen.closed(folder);
    try (Database database = Database.open(folder)) {
      closed.flip("graph", closed.size("graph") - 1);
      assertThat(database.check().faults()).singleElement().asString().contains(path("graph"));
      assertThatThrownBy(() -> database.backup(backup)).isInstanceOf(DamagedFileException.class);
      assertThat(Database.exists(backup)).isFalse();
    }
  }

  private void assertFlipsAreNamed(Specimen specimen, String file, IntStream offsets)
      throws IOException {
    for (int offset : offsets.toArray()) {
      specimen.flip(file, offset);
      assertDamaged(specimen, file, path(file) + " is damaged at byte");
    }
  }

  private static void assertDamaged(Specimen specimen, String file, String... words)
      throws IOException {
    assertThat(specimen.refusal(file))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageContainingAll(words)
        .hasMessageContaining("backup");
  }

  /** A byte of each four-byte field. */
  private static IntStream fields(int from, int to) {
    return IntStream.iterate(from, at -> at < to, at -> at + 4);
  }

  /** The first byte, the last, and some between. */
  private static IntStream spread(int from, int to) {
    return IntStream.rangeClosed(0, 7).map(i -> from + (to - 1 - from) * i / 7);
  }

  private String path(String file) {
    return folder.resolve(file).toString();
  }

  private static String identity(Specimen specimen) {
    ByteBuffer header = specimen.bytes("checkpoint");
    return new UUID(header.getLong(IDENTITY), header.getLong(IDENTITY + 8)).toString();
  }
}
