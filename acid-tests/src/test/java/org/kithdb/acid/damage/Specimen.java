package org.kithdb.acid.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.kithdb.Database;
import org.kithdb.acid.fault.Script;
import org.kithdb.acid.fault.WatchedDisk;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.engine.Databases;

/** A real folder that holds the whole {@link Script}, and the sound bytes of its files. */
final class Specimen {
  final Path folder;
  private final Map<String, ByteBuffer> sound;

  private Specimen(Path folder) throws IOException {
    this.folder = folder;
    sound = files();
  }

  /** Closed cleanly: every page is in {@code graph}. */
  static Specimen closed(Path folder) throws IOException {
    try (Database database = Database.open(folder)) {
      Script.advance(database, Script.COMMITS);
    }
    return new Specimen(folder);
  }

  /** As a crash leaves it: {@code checkpoint} carries pages, and two log files have commits. */
  static Specimen crashed(Path folder) throws IOException {
    var disk = new WatchedDisk(new LocalDisk(folder));
    Database database = Databases.open(disk, Script.OPTIONS);
    Script.advance(database, 4);
    var published = new AtomicBoolean();
    disk.watch(
        (action, file) -> {
          published.compareAndSet(false, action == Action.RENAME);
          if (published.get() && action == Action.WRITE && file.equals("graph")) {
            throw new IOException("The carried pages stay where they are");
          }
        });
    assertThatThrownBy(database::checkpoint).isInstanceOf(StorageException.class);
    Script.advance(database, Script.COMMITS);
    disk.watch(
        (_, _) -> {
          throw new IOException("The process is gone");
        });
    assertThatThrownBy(database::close).isInstanceOf(StorageException.class);
    return new Specimen(folder);
  }

  /** A copy of a file's sound content, to read or to damage. */
  ByteBuffer bytes(String file) {
    return ByteBuffer.wrap(sound.get(file).array().clone()).order(ByteOrder.LITTLE_ENDIAN);
  }

  int size(String file) {
    return sound.get(file).capacity();
  }

  /** Where the zeros at the end of a file begin. */
  int endOfData(String file) {
    int end = size(file);
    while (sound.get(file).get(end - 1) == 0) {
      end--;
    }
    return end;
  }

  void write(String file, byte[] content) throws IOException {
    Files.write(folder.resolve(file), content);
  }

  void flip(String file, int offset) throws IOException {
    try (var content = new RandomAccessFile(folder.resolve(file).toFile(), "rw")) {
      content.seek(offset);
      content.write(~sound.get(file).get(offset));
    }
  }

  /** Asserts that opening fails and changes no byte; then repairs {@code file}. */
  Throwable refusal(String file) throws IOException {
    Map<String, ByteBuffer> damaged = files();
    Throwable refusal = catchThrowable(() -> Database.open(folder, Script.OPTIONS).close());
    assertThat(refusal).as("the refusal of a damaged %s", file).isNotNull();
    assertThat(files().equals(damaged)).as("unchanged after: %s", refusal).isTrue();
    write(file, sound.get(file).array());
    return refusal;
  }

  void assertOpensAt(int commit) {
    try (Database database = Database.open(folder)) {
      Script.assertPrefix(database, commit, commit);
    }
  }

  private Map<String, ByteBuffer> files() throws IOException {
    Map<String, ByteBuffer> files = new TreeMap<>();
    for (String name : new LocalDisk(folder).list()) {
      files.put(name, ByteBuffer.wrap(Files.readAllBytes(folder.resolve(name))));
    }
    return files;
  }
}
