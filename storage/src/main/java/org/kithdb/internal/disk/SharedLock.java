package org.kithdb.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * One reader's share in a folder's lock. The readers in a process share one {@link FolderLock},
 * since the JDK lets a process lock a byte only once.
 */
final class SharedLock implements Closeable {
  private record Held(FolderLock lock, int readers) {}

  /** By claim. Guarded by itself. */
  private static final Map<String, Held> HELD = new HashMap<>();

  private final String claim;
  private boolean released;

  private SharedLock(String claim) {
    this.claim = claim;
  }

  static SharedLock acquire(Path folder) throws IOException {
    String claim = FolderLock.claimOf(folder);
    synchronized (HELD) {
      Held held = HELD.get(claim);
      HELD.put(
          claim,
          held == null
              ? new Held(FolderLock.acquire(folder, true), 1)
              : new Held(held.lock(), held.readers() + 1));
    }
    return new SharedLock(claim);
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      Held held = released ? null : HELD.remove(claim);
      released = true;
      if (held == null) {
        return;
      }
      if (held.readers() > 1) {
        HELD.put(claim, new Held(held.lock(), held.readers() - 1));
      } else {
        held.lock().close();
      }
    }
  }
}
